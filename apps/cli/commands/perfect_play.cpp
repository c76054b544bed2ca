#include "chomp/io/perfect_play.hpp"

#include "chomp/apps/cli/commands.hpp"
#include "chomp/apps/cli/context.hpp"
#include "chomp/io/notation.hpp"

namespace chomp::cli {
namespace {

template <void (*Write)(io::Output, Oracle&, const Position&)>
Exit run(const Arguments& arguments) {
  Context context(arguments);
  const Position start = io::parse_position(arguments.text("POSITION"));
  Oracle oracle = context.oracle();
  Write(context.output(), oracle, start);
  return Exit::Done;
}

}  // namespace

Command line_command() {
  return {"line",
          "Print a game from a position to the poison, with the winner playing perfectly",
          {"chomp line 8x10"},
          with_shared_options({{"POSITION", "", "Row lengths, longest first, or a board", true}}),
          run<io::write_line>};
}

Command strategy_command() {
  return {"strategy",
          "List the winning reply to each move from a P-position",
          {"chomp strategy 10,10,10,8,8,8,8,8"},
          with_shared_options({{"POSITION", "", "The row lengths of a P-position", true}}),
          run<io::write_strategy>};
}

}  // namespace chomp::cli
