// The commands that ask about a whole box or shape.
#include <fmt/format.h>

#include <chrono>
#include <climits>

#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "io/write/boxes.hpp"
#include "io/write/openings.hpp"
#include "io/write/positions.hpp"
#include "io/write/sequences.hpp"

namespace chomp::cli {
namespace {

const Option kBoxOrShape{"BOX", "", "A board as ROWSxCOLS, or any shape as its row lengths", true};
const Option kBoxIfAny{kBoxOrShape.name, "", kBoxOrShape.help};
const Option kOnlyEstimate{"--dry-run", "", "Only estimate the time, memory and disk of the solve"};

io::Fields rows_if_given(const Arguments& arguments, const Context& context, const Shape& shape) {
  if (context.notation() != io::Notation::Grid && io::names_board(arguments.text("BOX"))) return {};
  return {{"shape", shape.lengths()}};
}

Exit run_dry(const Arguments& arguments, Context& context, const Shape& shape) {
  std::optional<std::uint64_t> disk;
  if (arguments.has("--disk")) disk = io::parse_size(arguments.text("--disk"));
  const Plan plan = context.solver().plan(shape, context.solve_options(), disk);
  io::write_estimate(context.output(), shape, plan.cost, rows_if_given(arguments, context, shape));
  if (plan.obstacle) throw LimitError(*plan.obstacle);
  return Exit::Done;
}

Exit run_solve(const Arguments& arguments) {
  const auto started = std::chrono::steady_clock::now();
  Context context(arguments);
  const Shape shape = context.shape(arguments.text("BOX"));
  if (arguments.has("--dry-run")) return run_dry(arguments, context, shape);
  const Summary summary =
      context.keeping_work([&] { return context.solver().solve(shape, context.solve_options()); });
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  io::write_summary(context.output(), summary, elapsed.count(),
                    rows_if_given(arguments, context, shape));
  return Exit::Done;
}

Openings recorded_within(const Shape& shape) {
  const Openings& record = recorded_openings();
  for (int rows = shape.rows(); rows > 0; --rows) {
    const int cols = record.shape().length(rows);
    if (shape.length(rows) <= cols) continue;
    throw LimitError(
        fmt::format("the record lacks boards within {}: of {} rows, it has them up to {} columns",
                    to_string(shape), rows, cols));
  }
  Openings part(shape);
  part.for_each([&](Box board, const auto& /*moves*/) { part[board] = record[board]; });
  return part;
}

Exit run_table(const Arguments& arguments) {
  Context context(arguments);
  const std::size_t min_moves = arguments.number("--min-moves", 0, 0, kMaxSide);
  if (!arguments.has("--record")) arguments.require_either("BOX", "--record");
  const Shape shape =
      arguments.has("BOX") ? context.shape(arguments.text("BOX")) : recorded_openings().shape();
  if (arguments.has("--dry-run")) return run_dry(arguments, context, shape);
  const Openings found =
      arguments.has("--record") ? recorded_within(shape) : context.keeping_work([&] {
        return context.solver().table(shape, context.solve_options());
      });
  io::write_openings(context.output(), found, min_moves);
  return Exit::Done;
}

Exit count_cells(const Arguments& arguments, Context& context) {
  const auto cells = static_cast<int>(arguments.number("--cells", 0, 1, INT_MAX));
  LazyWriter<io::CellCountWriter> writer(context);
  context.solver().count_by_cells(cells, [&](const CellCount& count) { writer().write(count); });
  return Exit::Done;
}

Exit run_count(const Arguments& arguments) {
  Context context(arguments);
  arguments.require_either("BOX", "--cells");
  if (arguments.has("--cells")) return count_cells(arguments, context);
  const Shape shape = context.shape(arguments.text("BOX"));
  if (arguments.has("--dry-run")) return run_dry(arguments, context, shape);
  const auto counts =
      context.keeping_work([&] { return context.solver().count(shape, context.solve_options()); });
  io::write_grid(context.output(), counts, "p_positions", arguments.has("--squares"));
  return Exit::Done;
}

Exit run_export(const Arguments& arguments) {
  Context context(arguments);
  const Shape shape = context.shape(arguments.text("BOX"));
  const RowBounds bounds{io::parse_lengths(arguments.text("--min")),
                         io::parse_lengths(arguments.text("--max"))};
  const PositionSource positions =
      context.keeping_work([&] { return context.solver().p_positions(shape, bounds); });
  io::PositionWriter writer(context.output(), shape.rows());
  const std::function write = [&](std::span<const int> rows) { writer.write(rows); };
  while (positions.advance(write)) writer.flush();
  return Exit::Done;
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "Solve every position that fits a board or shape, and store the result",
      {"chomp solve 10x42", "chomp solve 23x23 --memory 8G --dry-run", "chomp solve 100^3,3^40"},
      with_shared_options(with_device_options(
          {kBoxOrShape, kNotation, kOnlyEstimate,
           Option{"--disk", "SIZE", "For --dry-run: the free disk of another machine"}.needs(
               "--dry-run"),
           kNoStore})),
      run_solve};
}

Command table_command() {
  return {"table",
          "List the winning openings of every board within a box or shape, solving what is missing",
          {"chomp table 8x10", "chomp table 10x42 --min-moves 2 --format tsv",
           "chomp table --record --min-moves 3"},
          with_shared_options(
              with_device_options(
                  {kBoxIfAny,
                   kNotation,
                   {"--min-moves", "K", "Only boards with at least K openings"},
                   Option{"--record", "",
                          "Print from the built-in record, with no solve. With no box, all of it"}
                       .excludes({"--dry-run"}),
                   kOnlyEstimate,
                   kNoStore}),
              kTableFormats),
          run_table};
}

Command count_command() {
  return {
      "count",
      "Count the P-positions of every board within a box or shape, solving what is missing",
      {"chomp count 8x10", "chomp count 3x400 --format bfile   # 3x1, 3x2, ..., 3x400",
       "chomp count --cells 100"},
      with_shared_options(
          with_device_options(
              {kBoxIfAny,
               Option{"--cells", "N", "Count by the number of cells instead, from 1 to N"}.excludes(
                   {"BOX", "--squares", "--dry-run"}),
               kNotation,
               {"--squares", "", "Only the square boards"},
               kOnlyEstimate,
               kNoStore}),
          kSequenceFormats),
      run_count};
}

Command export_command() {
  return {"export",
          "List the P-positions of a box or shape, solving what is missing",
          {"chomp export 8x10 > 8x10.tsv", "chomp export 6x30 --min 30,20 --max 30,25,10"},
          with_shared_options(
              with_device_options(
                  {kBoxOrShape,
                   kNotation,
                   {"--min", "LENGTHS", "The least length of each of the first rows"},
                   {"--max", "LENGTHS", "The greatest length of each of the first rows"}}),
              {"tsv", "json", "text"}),
          run_export};
}

}  // namespace chomp::cli
