#include "io/write/perfect_play.hpp"

#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "surveys/perfect_play.hpp"

namespace chomp::cli {
namespace {

Exit run_line(const Arguments& arguments) {
  Context context(arguments);
  const Position start = io::parse_position(arguments.text("POSITION"));
  Workspace& workspace = context.silent_workspace();
  io::LineWriter writer(context.output(), workspace.known_answer(start));
  play_line(workspace, start, [&](const Answer& turn) { writer.write(turn); });
  writer.finish();
  return Exit::Done;
}

Exit run_strategy(const Arguments& arguments) {
  Context context(arguments);
  const Position start = io::parse_position(arguments.text("POSITION"));
  Workspace& workspace = context.silent_workspace();
  require_p_position(workspace.known_answer(start));
  io::StrategyWriter writer(context.output(), start);
  for (const Bite bite : start.bites())
    writer.write(bite, workspace.known_answer(start.after(bite)));
  writer.finish();
  return Exit::Done;
}

}  // namespace

Command line_command() {
  return {"line",
          "Print a game from a position to the poison, with the winner playing perfectly",
          {"chomp line 8x10"},
          with_shared_options({{"POSITION", "", "Row lengths, longest first, or a board", true}}),
          run_line};
}

Command strategy_command() {
  return {"strategy",
          "List the winning reply to each move from a P-position",
          {"chomp strategy 10,10,10,8,8,8,8,8"},
          with_shared_options({{"POSITION", "", "The row lengths of a P-position", true}}),
          run_strategy};
}

}  // namespace chomp::cli
