// The commands that ask about single positions.
#include <utility>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "apps/shell/process.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "io/write/answers.hpp"
#include "io/write/perfect_play.hpp"

namespace chomp::cli {
namespace {

Exit run_query(const Arguments& arguments) {
  Context context(arguments);
  require_positions(arguments);
  const bool has_time = arguments.has("--time");
  const QueryOptions batch{.rereads_store = false,
                           .seconds = has_time ? io::parse_seconds(arguments.text("--time")) : 0};
  const Solver& solver = has_time ? context.solver() : context.silent_solver();
  static_cast<void>(solver.has_store());  // A damaged one is refused before any answer.
  io::AnswerWriter writer(context.output());
  bool explained = false;
  const auto exit_for = [&](const Answer& found) {
    if (!found.remedy) return Exit::Done;
    if (!std::exchange(explained, true)) complain(why_unknown(found));
    return Exit::NoAnswer;
  };
  const auto answer = [&](std::string_view text) {
    if (context.notation() != io::Notation::Rows && text.find('?') != std::string_view::npos) {
      throw InputError("a row can be left open only with --notation rows");
    }
    if (const auto pattern = io::parse_pattern(text)) {
      const FilledRow search = solver.fill_row(*pattern, batch);
      context.clear_progress();
      writer.write(search);
      return exit_for(search.answer);
    }
    const Answer found = solver.query(context.position(text), batch);
    context.clear_progress();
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
          {"chomp query 10,10,8 8x10", "chomp query '?,7,4,2'", "chomp query 100000,70000,3",
           "chomp query 3x100000 --time 10min", "chomp query --file positions.csv --format json"},
          with_shared_options(
              {{"POSITION...", "",
                "Row lengths, longest first, or a board. One row may be ?, and is searched for"},
               {"--file", "FILE", "One position a line; - is standard input"},
               {"--time", "TIME", "Also compute in memory what takes up to this long, like 10min"},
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
