#include "chomp/apps/cli/commands.hpp"
#include "chomp/apps/cli/context.hpp"
#include "chomp/io/notation.hpp"
#include "chomp/io/perfect_play.hpp"

namespace chomp::cli {

Command line_command() {
  return {"line",
          "Print a game from a position to the poison, with the winner playing perfectly",
          {"chomp line 8x10"},
          with_shared_options({{"POSITION", "", "Row lengths, longest first, or a board", true}}),
          [](const Arguments& arguments) {
            Context context(arguments);
            const Position start = io::parse_position(arguments.text("POSITION"));
            Oracle oracle = context.oracle();
            io::write_line(context.output(), oracle, start);
            return Exit::Done;
          }};
}

}  // namespace chomp::cli
