#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/write/openings.hpp"
#include "surveys/openings.hpp"

namespace chomp::cli {
namespace {

Exit run_table(const Arguments& arguments) {
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  const std::size_t min_moves = arguments.number("--min-moves", 0, 0, kMaxSide);
  const Openings found = openings(context.solve(box), context.resources());
  io::write_openings(context.output(), found, min_moves);
  return Exit::Done;
}

}  // namespace

Command table_command() {
  return {"table",
          "List the winning openings of every board within a box, solving what is missing",
          {"chomp table 8x10", "chomp table 10x42 --min-moves 2 --format tsv"},
          with_shared_options({{"BOX", "", "The largest board, as ROWSxCOLS", true},
                               {"--min-moves", "K", "Only boards with at least K openings"}},
                              kTableFormats),
          run_table};
}

}  // namespace chomp::cli
