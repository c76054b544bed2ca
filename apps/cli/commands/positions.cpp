// The commands that ask about single positions.
#include <cmath>
#include <utility>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "apps/shell/process.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/write/answers.hpp"
#include "io/write/perfect_play.hpp"
#include "surveys/perfect_play.hpp"

namespace chomp::cli {
namespace {

Exit run_query(const Arguments& arguments) {
  Context context(arguments);
  require_positions(arguments);
  Workspace& workspace = context.silent_workspace().with_record();
  io::AnswerWriter writer(context.output());
  bool explained = false;
  const auto exit_for = [&](const Reply& found) {
    if (!found.advice) return Exit::Done;
    if (!std::exchange(explained, true)) complain(why_unknown(found));
    return Exit::NoAnswer;
  };
  const auto answer = [&](std::string_view text) {
    if (context.notation() != io::Notation::Rows && text.find('?') != std::string_view::npos) {
      throw InputError("a first row can be left open only with --notation rows");
    }
    if (const auto lower_rows = io::parse_open_position(text)) {
      const FirstRow search = find_first_row(workspace, *lower_rows);
      writer.write(search);
      return exit_for(search.last);
    }
    const Reply found = workspace.query(context.position(text));
    writer.write(found);
    return exit_for(found);
  };
  return answer_each(arguments, context, answer, [&](const auto& bad) { writer.write(bad); });
}

Exit run_line(const Arguments& arguments) {
  Context context(arguments);
  const Position start = context.position(arguments.text("POSITION"));
  Workspace& workspace = context.silent_workspace();
  const bool shortest = arguments.has("--shortest");
  Engine engine(workspace, shortest ? HUGE_VAL : 0);
  const Answer answer = workspace.known_answer(start);
  if (shortest && !engine.has_in_reach(start)) {
    context.note("the remoteness is out of reach at first, so the game may not be the shortest");
  }
  io::LineWriter writer(context.output(), answer);
  play_line(engine, start, [&](const Turn& turn) { writer.write(turn); });
  writer.finish();
  return Exit::Done;
}

Exit run_strategy(const Arguments& arguments) {
  Context context(arguments);
  const Position start = context.position(arguments.text("POSITION"));
  Workspace& workspace = context.silent_workspace();
  require_p_position(workspace.known_answer(start));
  io::StrategyWriter writer(context.output(), start);
  for_each_reply(workspace, start,
                 [&](Bite bite, const Answer& left) { writer.write(bite, left); });
  writer.finish();
  return Exit::Done;
}

}  // namespace

Command query_command() {
  return {"query",
          "Give the outcome and all winning moves of positions",
          {"chomp query 10,10,8 8x10", "chomp query '?,7,4,2'",
           "chomp query --file positions.csv --format json"},
          with_shared_options(
              {{"POSITION...", "",
                "Row lengths, longest first, or a board. A first row of ? is searched for"},
               {"--file", "FILE", "One position a line; - is standard input"},
               kColumns,
               kNotation}),
          run_query};
}

Command line_command() {
  return {"line",
          "Print a game from a position to the poison, with the winner playing perfectly",
          {"chomp line 8x10", "chomp line 8x10 --shortest"},
          with_shared_options({{"POSITION", "", "Row lengths, longest first, or a board", true},
                               {"--shortest", "", "The winner hurries, and the loser delays"},
                               kNotation}),
          run_line};
}

Command strategy_command() {
  return {
      "strategy",
      "List the winning reply to each move from a P-position",
      {"chomp strategy 10,10,10,8,8,8,8,8"},
      with_shared_options({{"POSITION", "", "The row lengths of a P-position", true}, kNotation}),
      run_strategy};
}

}  // namespace chomp::cli
