#include "surveys/export.hpp"
#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/write/positions.hpp"

namespace chomp::cli {
namespace {

Exit run_export(const Arguments& arguments) {
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  const auto ranges = row_ranges(box, io::parse_lengths(arguments.text("--min")),
                                 io::parse_lengths(arguments.text("--max")));
  View::Stream positions(context.solve(box), ranges);
  io::PositionWriter writer(context.output(), box.rows);
  const View::Stream::Visit write = [&](std::span<const int> rows) { writer.write(rows); };
  while (positions.advance(write)) writer.flush();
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
      run_export};
}

}  // namespace chomp::cli
