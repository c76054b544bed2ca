// The commands that count winning moves, and that find periods. They use no store.
#include <climits>
#include <optional>

#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/write/openings.hpp"
#include "io/write/sequences.hpp"

namespace chomp::cli {
namespace {

Exit run_stats(const Arguments& arguments) {
  Context context(arguments);
  arguments.require_either("BOX", "--cells");
  const Scope scope = arguments.has("BOX")
                          ? Scope(Position(context.shape(arguments.text("BOX")).lengths()))
                          : static_cast<int>(arguments.number("--cells", 0, 1, INT_MAX));
  if (!arguments.has("--min-moves")) {
    const bool by_cells = arguments.has("--by-cells");
    const std::vector<MoveCount> counts = context.solver().stats(scope, by_cells);
    io::write_move_counts(context.output(), counts, by_cells);
    return Exit::Done;
  }
  const auto min_moves = static_cast<int>(arguments.number("--min-moves", 0, 0, kMaxSide));
  LazyWriter<io::RecordWriter> writer(
      context, std::vector<std::string>{"winning_moves", "position"}, std::vector<std::size_t>{13});
  context.solver().for_each_with_moves(scope, min_moves, [&](const Position& position, int moves) {
    writer().write({moves, position.rows()});
  });
  writer().finish();
  return Exit::Done;
}

Exit run_periods(const Arguments& arguments) {
  Context context(arguments);
  arguments.require_either("LOWER_ROWS...", "--within");
  std::vector<std::vector<int>> cases;
  for (const std::string& text : arguments.list("LOWER_ROWS..."))
    cases.push_back(io::parse_lower_rows(text));
  const std::vector<Period> periods =
      cases.empty() ? context.solver().periods_within(io::parse_shape(arguments.text("--within")))
                    : context.solver().periods(cases);
  io::PeriodWriter writer(context.output(), false);
  for (const Period& period : periods) writer.write(period);
  writer.finish();
  return Exit::Done;
}

Exit run_three_rows(const Arguments& arguments) {
  Context context(arguments);
  const Solver& solver = context.solver();
  const auto last = static_cast<int>(arguments.number("--up-to", 100, 0, INT_MAX));
  if (arguments.has("--openings")) {
    context.refuse_bfile("--sequence or --up-to");
    const Atlas openings =
        solver.three_row_openings(static_cast<int>(arguments.number("--openings", 0, 1, INT_MAX)));
    io::write_atlas(context.output(), openings);
  } else if (arguments.has("--sequence")) {
    const auto terms = solver.three_row_sequence(arguments.text("--sequence"), last);
    io::write_sequence(context.output(), terms);
  } else {
    LazyWriter<io::PeriodWriter> writer(context, true);
    solver.three_rows(last, [&](const Period& period) { writer().write(period); });
    writer().finish();
  }
  return Exit::Done;
}

}  // namespace

Command stats_command() {
  return {"stats",
          "Count the positions that have 0, 1, 2, ... winning moves",
          {"chomp stats 8x10", "chomp stats --cells 40 --by-cells",
           "chomp stats --cells 40 --min-moves 7"},
          with_shared_options(
              {{"BOX", "", "Over all positions within this board or shape"},
               kNotation,
               Option{"--cells", "N", "Over all positions with at most N cells"}.excludes({"BOX"}),
               Option{"--by-cells", "", "Split the counts by the number of cells"}.excludes(
                   {"--min-moves"}),
               {"--min-moves", "K", "List the positions with at least K winning moves"}}),
          run_stats};
}

Command periods_command() {
  return {"periods",
          "Find and prove the period of the P-positions, with the rows below the second fixed",
          {"chomp periods 4,2 120", "chomp periods --within 2x100"},
          with_shared_options(
              {{"LOWER_ROWS...", "", "The third row and those below it, like 4,2"},
               Option{"--within", "SHAPE", "All lower rows within this board or shape"}.excludes(
                   {"LOWER_ROWS..."})}),
          run_periods};
}

Command three_rows_command() {
  return {
      "three-rows",
      "Find the periods, openings and sequences of three-row Chomp by its recurrence",
      {"chomp three-rows --up-to 1000", "chomp three-rows --openings 50",
       "chomp three-rows --sequence A029900 --up-to 10000 --format bfile"},
      with_shared_options(
          {{"--up-to", "R", "The last third row, or the last index of a sequence (default: 100)"},
           Option{"--openings", "N", "The winning openings of 3x1 to 3xN"}.excludes(
               {"--sequence", "--up-to"}),
           {"--sequence", "NAME", "One of the OEIS sequences A029899 to A029902"}},
          kSequenceFormats),
      run_three_rows};
}

}  // namespace chomp::cli
