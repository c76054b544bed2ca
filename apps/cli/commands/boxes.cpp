// The commands that ask about a whole box, or about the store.
#include <chrono>

#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/write/boxes.hpp"
#include "io/write/openings.hpp"
#include "io/write/positions.hpp"
#include "io/write/sequences.hpp"
#include "surveys/info.hpp"
#include "surveys/openings.hpp"
#include "surveys/p_positions.hpp"

namespace chomp::cli {
namespace {

Exit run_dry(const Arguments& arguments, Context& context, Box box) {
  const bool stores = !arguments.has("--no-store");
  const Choice choice = stores ? context.workspace().plan(box)
                               : context.workspace_without_store().plan(box, Job::Keep::Findings);
  io::write_estimate(context.output(), box, choice.cost);
  require_fit(box, choice.cost, static_cast<double>(context.resources().memory));
  if (stores) require_fit(box, choice.cost, context.resources(), context.store());
  context.announce(choice);
  return Exit::Done;
}

Exit run_solve(const Arguments& arguments) {
  const auto started = std::chrono::steady_clock::now();
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  if (arguments.has("--dry-run")) return run_dry(arguments, context, box);
  const Tally tally = context.solve(box).tally(context.resources());
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  io::write_summary(context.output(), box, tally, elapsed.count());
  return Exit::Done;
}

Exit run_table(const Arguments& arguments) {
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  const std::size_t min_moves = arguments.number("--min-moves", 0, 0, kMaxSide);
  const Openings found = openings(context.solve(box), context.resources());
  io::write_openings(context.output(), found, min_moves);
  return Exit::Done;
}

Exit run_count(const Arguments& arguments) {
  Context context(arguments);
  const auto counts =
      count_boards(context.solve(io::parse_box(arguments.text("BOX"))), context.resources());
  io::write_grid(context.output(), counts, "p_positions", arguments.has("--squares"));
  return Exit::Done;
}

Exit run_export(const Arguments& arguments) {
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  const auto ranges = row_ranges(box, io::parse_lengths(arguments.text("--min")),
                                 io::parse_lengths(arguments.text("--max")));
  View::Stream positions(context.solve(box), ranges);
  io::PositionWriter writer(context.output(), box.rows);
  const View::Stream::Visit write = [&](std::span<const int> rows) { writer.write(rows); };
  while (positions.advance(write)) writer.flush();
  return Exit::Done;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "Solve every position that fits a board, and store the result",
          {"chomp solve 10x42", "chomp solve 23x23 --memory 8G --dry-run"},
          with_shared_options(
              with_device_options({{"BOX", "", "The board, as ROWSxCOLS", true},
                                   {"--dry-run", "", "Only estimate the time, memory and disk"},
                                   kNoStore})),
          run_solve};
}

Command table_command() {
  return {"table",
          "List the winning openings of every board within a box, solving what is missing",
          {"chomp table 8x10", "chomp table 10x42 --min-moves 2 --format tsv"},
          with_shared_options(
              with_device_options({{"BOX", "", "The largest board, as ROWSxCOLS", true},
                                   {"--min-moves", "K", "Only boards with at least K openings"},
                                   kNoStore}),
              kTableFormats),
          run_table};
}

Command count_command() {
  return {
      "count",
      "Count the P-positions of every board within a box, solving what is missing",
      {"chomp count 8x10", "chomp count 3x400 --format bfile   # 3x1, 3x2, ..., 3x400"},
      with_shared_options(with_device_options({{"BOX", "", "The largest board, as ROWSxCOLS", true},
                                               {"--squares", "", "Only the square boards"},
                                               kNoStore}),
                          kSequenceFormats),
      run_count};
}

Command export_command() {
  return {"export",
          "List the P-positions of a box, solving what is missing",
          {"chomp export 8x10 > 8x10.tsv", "chomp export 6x30 --min 30,20 --max 30,25,10"},
          with_shared_options(
              with_device_options(
                  {{"BOX", "", "The board, as ROWSxCOLS", true},
                   {"--min", "LENGTHS", "The least length of each of the first rows"},
                   {"--max", "LENGTHS", "The greatest length of each of the first rows"}}),
              {"tsv", "json", "text"}),
          run_export};
}

Command info_command() {
  return {"info",
          "List the store's boxes, with their counts and digests",
          {"chomp info --db chomp.db"},
          with_shared_options({}),
          [](const Arguments& arguments) {
            Context context(arguments);
            io::write_info(context.output(), store_info(context.workspace()));
            return Exit::Done;
          }};
}

}  // namespace chomp::cli
