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
#include "surveys/by_cells.hpp"
#include "surveys/openings.hpp"
#include "surveys/p_positions.hpp"

namespace chomp::cli {
namespace {

const Option kBoxOrShape{"BOX", "", "A board as ROWSxCOLS, or any shape as its row lengths", true};

io::Fields rows_if_given(const Arguments& arguments, const Context& context, const Shape& shape) {
  if (context.notation() != io::Notation::Grid && io::names_board(arguments.text("BOX"))) return {};
  return {{"shape", shape.lengths()}};
}

Exit run_dry(const Arguments& arguments, Context& context, const Shape& shape) {
  const bool stores = !arguments.has("--no-store");
  const Choice choice = stores ? context.workspace().plan(shape)
                               : context.workspace_without_store().plan(shape, Job::Keep::Findings);
  io::write_estimate(context.output(), shape, choice.cost,
                     rows_if_given(arguments, context, shape));
  require_fit(shape, choice.cost, static_cast<double>(context.resources().memory));
  if (arguments.has("--disk")) {
    require_disk(shape, choice.cost, static_cast<double>(io::parse_size(arguments.text("--disk"))),
                 "according to --disk");
  } else if (stores) {
    require_fit(shape, choice.cost, context.resources(), context.store());
  }
  context.announce(choice);
  return Exit::Done;
}

Exit run_solve(const Arguments& arguments) {
  const auto started = std::chrono::steady_clock::now();
  Context context(arguments);
  const Shape shape = context.shape(arguments.text("BOX"));
  arguments.require_for("--dry-run", {"--disk"});
  if (arguments.has("--dry-run")) return run_dry(arguments, context, shape);
  const Tally tally = context.solve(shape).tally(context.resources());
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  io::write_summary(context.output(), shape, tally, elapsed.count(),
                    rows_if_given(arguments, context, shape));
  return Exit::Done;
}

Exit run_table(const Arguments& arguments) {
  Context context(arguments);
  const Shape shape = context.shape(arguments.text("BOX"));
  const std::size_t min_moves = arguments.number("--min-moves", 0, 0, kMaxSide);
  const Openings found = openings(context.provide(shape), context.resources());
  io::write_openings(context.output(), found, min_moves);
  return Exit::Done;
}

Exit count_cells(const Arguments& arguments, Context& context) {
  arguments.allow_one_of({"--cells", "--squares"});
  const auto cells = static_cast<int>(arguments.number("--cells", 0, 1, INT_MAX));
  require_cells(cells, context.resources());
  io::CellCountWriter writer(context.output());
  count_by_cells(cells, context.resources(), [&](const CellCount& count) {
    context.clear_progress();
    writer.write(count);
  });
  return Exit::Done;
}

Exit run_count(const Arguments& arguments) {
  Context context(arguments);
  arguments.require_one_of({"BOX", "--cells"});
  if (arguments.has("--cells")) return count_cells(arguments, context);
  const View solved = context.provide(context.shape(arguments.text("BOX")));
  const auto counts = count_boards(solved, context.resources());
  io::write_grid(context.output(), counts, "p_positions", arguments.has("--squares"));
  if (!solved.shape().is_box()) {
    context.note(
        fmt::format("these are the boards within the shape, which has {} P-positions itself",
                    format_count(solved.tally(context.resources()).count)));
  }
  return Exit::Done;
}

Exit run_export(const Arguments& arguments) {
  Context context(arguments);
  const Shape shape = context.shape(arguments.text("BOX"));
  const auto ranges = row_ranges(shape, io::parse_lengths(arguments.text("--min")),
                                 io::parse_lengths(arguments.text("--max")));
  View::Stream positions(context.provide(shape), ranges);
  io::PositionWriter writer(context.output(), shape.rows());
  const View::Stream::Visit write = [&](std::span<const int> rows) { writer.write(rows); };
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
          {kBoxOrShape,
           kNotation,
           {"--dry-run", "", "Only estimate the time, memory and disk"},
           {"--disk", "SIZE", "For --dry-run: the free disk of another machine"},
           kNoStore})),
      run_solve};
}

Command table_command() {
  return {"table",
          "List the winning openings of every board within a box or shape, solving what is missing",
          {"chomp table 8x10", "chomp table 10x42 --min-moves 2 --format tsv"},
          with_shared_options(
              with_device_options({kBoxOrShape,
                                   kNotation,
                                   {"--min-moves", "K", "Only boards with at least K openings"},
                                   kNoStore}),
              kTableFormats),
          run_table};
}

Command count_command() {
  return {"count",
          "Count the P-positions of every board within a box or shape, solving what is missing",
          {"chomp count 8x10", "chomp count 3x400 --format bfile   # 3x1, 3x2, ..., 3x400",
           "chomp count --cells 100"},
          with_shared_options(
              with_device_options(
                  {{kBoxOrShape.name, "", kBoxOrShape.help},
                   {"--cells", "N", "Count by the number of cells instead, from 1 to N"},
                   kNotation,
                   {"--squares", "", "Only the square boards"},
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
