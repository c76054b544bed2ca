#include "chomp/apps/cli/commands.hpp"
#include "chomp/apps/cli/context.hpp"
#include "chomp/io/notation.hpp"
#include "chomp/io/perfect_play.hpp"

namespace chomp::cli {

Command strategy_command() {
  return {"strategy",
          "List the winning reply to each move from a P-position",
          {"chomp strategy 10,10,10,8,8,8,8,8"},
          with_shared_options(
              {{"POSITION", "", "The row lengths of a P-position, longest first", true}}),
          [](const Arguments& arguments) {
            Context context(arguments);
            const Position start = io::parse_position(arguments.text("POSITION"));
            Oracle oracle = context.oracle();
            io::write_strategy(context.output(), oracle, start);
            return Exit::Done;
          }};
}

}  // namespace chomp::cli
