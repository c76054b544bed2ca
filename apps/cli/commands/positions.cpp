// The commands that ask about single positions.
#include <utility>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "apps/shell/process.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/write/answers.hpp"
#include "io/write/perfect_play.hpp"

namespace chomp::cli {
namespace {

Exit run_query(const Arguments& arguments) {
  Context context(arguments);
  require_positions(arguments);
  const Solver& solver = context.silent_solver();
  static_cast<void>(solver.has_store());  // A damaged one is refused before any answer.
  const QueryOptions batch{.rereads_store = false};
  io::AnswerWriter writer(context.output());
  bool explained = false;
  const auto exit_for = [&](const Answer& found) {
    if (!found.remedy) return Exit::Done;
    if (!std::exchange(explained, true)) complain(why_unknown(found));
    return Exit::NoAnswer;
  };
  const auto answer = [&](std::string_view text) {
    if (context.notation() != io::Notation::Rows && text.find('?') != std::string_view::npos) {
      throw InputError("a first row can be left open only with --notation rows");
    }
    if (const auto lower_rows = io::parse_open_position(text)) {
      const FirstRow search = solver.first_row(*lower_rows, batch);
      writer.write(search);
      return exit_for(search.last);
    }
    const Answer found = solver.query(context.position(text), batch);
    writer.write(found);
    return exit_for(found);
  };
  return answer_each(arguments, context, answer, [&](const auto& bad) { writer.write(bad); });
}

Exit run_line(const Arguments& arguments) {
  Context context(arguments);
  const Position start = context.position(arguments.text("POSITION"));
  const Solver& solver = context.silent_solver();
  LazyWriter<io::LineWriter> writer(context, solver.query(start));
  solver.line(start, arguments.has("--shortest"), [&](const Turn& turn) { writer().write(turn); });
  writer().finish();
  return Exit::Done;
}

Exit run_strategy(const Arguments& arguments) {
  Context context(arguments);
  const Position start = context.position(arguments.text("POSITION"));
  LazyWriter<io::StrategyWriter> writer(context, start);
  context.silent_solver().strategy(
      start, [&](const auto& reply) { writer().write(reply.first, reply.second); });
  writer().finish();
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
