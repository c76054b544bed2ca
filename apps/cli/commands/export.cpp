#include "chomp/apps/cli/commands.hpp"
#include "chomp/apps/cli/context.hpp"
#include "chomp/io/notation.hpp"
#include "chomp/io/position_list.hpp"

namespace chomp::cli {
namespace {

Exit run(const Arguments& arguments) {
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  const auto ranges = row_ranges(box, io::parse_lengths(arguments.text("--min")),
                                 io::parse_lengths(arguments.text("--max")));
  PositionStream positions(context.solve(box), ranges);
  io::write_positions(context.output(), box.rows, std::move(positions));
  return Exit::Done;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "List the P-positions of a box, solving what is missing",
      {"chomp export 8x10 > 8x10.tsv", "chomp export 6x30 --min 30,20 --max 30,25,10"},
      with_shared_options({{"BOX", "", "The board, as ROWSxCOLS", true},
                           {"--min", "LENGTHS", "The least length of each of the first rows"},
                           {"--max", "LENGTHS", "The greatest length of each of the first rows"}},
                          {"tsv", "json", "text"}),
      run};
}

}  // namespace chomp::cli
