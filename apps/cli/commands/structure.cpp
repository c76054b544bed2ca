// The commands that count winning moves, and that find periods. They use no store.
#include <boost/algorithm/string/case_conv.hpp>
#include <climits>
#include <optional>

#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/write/openings.hpp"
#include "io/write/sequences.hpp"
#include "surveys/periods.hpp"
#include "surveys/stats.hpp"
#include "surveys/three_rows.hpp"

namespace chomp::cli {
namespace {

Exit list_by_moves(const Arguments& arguments, Context& context, int cells) {
  const auto min_moves = static_cast<int>(arguments.number("--min-moves", 0, 0, kMaxSide));
  std::optional<io::RecordWriter> records;  // A refusal prints no header.
  const auto writer = [&]() -> io::RecordWriter& {
    return records ? *records
                   : records.emplace(context.output(),
                                     std::vector<std::string>{"winning_moves", "position"},
                                     std::vector<std::size_t>{13});
  };
  const VisitMoves write = [&](const Position& position, int moves) {
    context.clear_progress();
    writer().write({moves, position.rows()});
  };
  if (cells > 0) {
    for_each_with_moves(cells, min_moves, context.resources(), write);
  } else {
    for_each_with_moves(context.workspace_without_store(), context.shape(arguments.text("BOX")),
                        min_moves, write);
  }
  writer().finish();
  return Exit::Done;
}

Exit run_stats(const Arguments& arguments) {
  Context context(arguments);
  arguments.require_one_of({"BOX", "--cells"});
  arguments.allow_one_of({"--by-cells", "--min-moves"});
  const auto cells = static_cast<int>(arguments.number("--cells", 0, 1, INT_MAX));
  if (arguments.has("--min-moves")) return list_by_moves(arguments, context, cells);
  const bool by_cells = arguments.has("--by-cells");
  const std::vector<MoveCount> counts =
      cells > 0 ? move_counts(cells, by_cells, context.resources())
                : move_counts(context.workspace_without_store(),
                              context.shape(arguments.text("BOX")), by_cells);
  io::write_move_counts(context.output(), counts, by_cells);
  return Exit::Done;
}

Exit run_periods(const Arguments& arguments) {
  Context context(arguments);
  arguments.require_one_of({"LOWER_ROWS...", "--within"});
  std::vector<Period> periods;
  if (arguments.has("--within")) {
    for_each_period(io::parse_shape(arguments.text("--within")), context.resources(),
                    [&](const Period& period) { periods.push_back(period); });
  } else {
    std::vector<std::vector<int>> cases;
    for (const std::string& text : arguments.list("LOWER_ROWS..."))
      cases.push_back(io::parse_lower_rows(text));
    periods = periods_of(cases, context.resources());
  }
  io::PeriodWriter writer(context.output(), false);
  for (const Period& period : periods) writer.write(period);
  writer.finish();
  return Exit::Done;
}

Exit run_three_rows(const Arguments& arguments) {
  Context context(arguments);
  const Resources& resources = context.resources();
  arguments.allow_one_of({"--openings", "--sequence"});
  arguments.allow_one_of({"--openings", "--up-to"});
  const auto last = static_cast<int>(arguments.number("--up-to", 100, 0, INT_MAX));
  if (arguments.has("--openings")) {
    context.refuse_bfile("--sequence or --up-to");
    const auto width = static_cast<int>(arguments.number("--openings", 0, 1, INT_MAX));
    const auto openings = three_row_openings(width, resources);
    io::write_three_row_openings(context.output(), openings);
  } else if (arguments.has("--sequence")) {
    const auto terms =
        three_row_sequence(boost::to_upper_copy(arguments.text("--sequence")), last, resources);
    io::write_sequence(context.output(), terms);
  } else {
    require_third_rows(last, resources);
    io::PeriodWriter writer(context.output(), true);
    for_each_third_row(
        last, [&](const ThirdRow& row) { writer.write(period_of({row.length}, row)); }, resources);
    context.clear_progress();
    writer.finish();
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
               {"--cells", "N", "Over all positions with at most N cells"},
               {"--by-cells", "", "Split the counts by the number of cells"},
               {"--min-moves", "K", "List the positions with at least K winning moves"}}),
          run_stats};
}

Command periods_command() {
  return {"periods",
          "Find and prove the period of the P-positions, with the rows below the second fixed",
          {"chomp periods 4,2 120", "chomp periods --within 2x100"},
          with_shared_options({{"LOWER_ROWS...", "", "The third row and those below it, like 4,2"},
                               {"--within", "SHAPE", "All lower rows within this board or shape"}}),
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
           {"--openings", "N", "The winning openings of 3x1 to 3xN"},
           {"--sequence", "NAME", "One of the OEIS sequences A029899 to A029902"}},
          kSequenceFormats),
      run_three_rows};
}

}  // namespace chomp::cli
