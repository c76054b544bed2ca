#include "surveys/three_rows.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <climits>

#include "apps/cli/commands.hpp"
#include "io/write/openings.hpp"
#include "io/write/sequences.hpp"

namespace chomp::cli {
namespace {

Exit run_three_rows(const Arguments& arguments) {
  Context context(arguments);
  const Resources& resources = context.resources();
  arguments.allow_one_of({"--openings", "--sequence"});
  arguments.allow_one_of({"--openings", "--up-to"});
  const auto last = static_cast<int>(arguments.number("--up-to", 100, 0, INT_MAX));
  if (arguments.has("--openings")) {
    context.refuse_bfile("--sequence or --up-to");
    const auto width = static_cast<int>(arguments.number("--openings", 0, 1, INT_MAX));
    const auto openings = three_row_openings(width, resources);
    io::write_three_row_openings(context.output(), openings);
  } else if (arguments.has("--sequence")) {
    const auto terms =
        three_row_sequence(boost::to_upper_copy(arguments.text("--sequence")), last, resources);
    io::write_sequence(context.output(), terms);
  } else {
    require_third_rows(last, resources);
    io::ThirdRowWriter writer(context.output());
    for_each_third_row(
        last, [&](const ThirdRow& row) { writer.write(row); }, resources);
    context.clear_progress();
    writer.finish();
  }
  return Exit::Done;
}

}  // namespace

Command three_rows_command() {
  return {
      "three-rows",
      "Find the periods, openings and sequences of three-row Chomp by its recurrence",
      {"chomp three-rows --up-to 1000", "chomp three-rows --openings 50",
       "chomp three-rows --sequence A029900 --up-to 10000 --format bfile"},
      with_shared_options(
          {{"--up-to", "R", "The last third row, or the last index of a sequence (default: 100)"},
           {"--openings", "N", "The winning openings of 3x1 to 3xN"},
           {"--sequence", "NAME", "One of the OEIS sequences A029899 to A029902"}},
          kSequenceFormats),
      run_three_rows};
}

}  // namespace chomp::cli
