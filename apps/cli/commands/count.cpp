#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/write/sequences.hpp"
#include "surveys/counts.hpp"

namespace chomp::cli {
namespace {

Exit run_count(const Arguments& arguments) {
  Context context(arguments);
  const auto counts =
      count_boards(context.solve(io::parse_box(arguments.text("BOX"))), context.resources());
  io::write_grid(context.output(), counts, "p_positions", arguments.has("--squares"));
  return Exit::Done;
}

}  // namespace

Command count_command() {
  return {"count",
          "Count the P-positions of every board within a box, solving what is missing",
          {"chomp count 8x10", "chomp count 3x400 --format bfile   # 3x1, 3x2, ..., 3x400"},
          with_shared_options({{"BOX", "", "The largest board, as ROWSxCOLS", true},
                               {"--squares", "", "Only the square boards"}},
                              kSequenceFormats),
          run_count};
}

}  // namespace chomp::cli
