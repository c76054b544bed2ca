// The commands that compute more than P and N. They use no store.
#include <boost/algorithm/string/case_conv.hpp>
#include <climits>
#include <optional>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "io/write/answers.hpp"
#include "io/write/openings.hpp"
#include "io/write/sequences.hpp"
#include "surveys/grundy.hpp"
#include "surveys/three_rows.hpp"

namespace chomp::cli {
namespace {

/// All positions are read first, since one pass over a shape values every position in it.
Exit value_positions(const Arguments& arguments, Context& context) {
  require_positions(arguments);
  std::vector<Position> positions;
  std::vector<std::optional<io::BadInput>> inputs;
  const auto accept = [&](std::string_view text) {
    const Position position = context.position(text);
    require_grundy_value(position, context.resources());
    positions.push_back(position);
    inputs.emplace_back();
    return Exit::Done;
  };
  const Exit code =
      answer_each(arguments, context, accept, [&](const auto& bad) { inputs.emplace_back(bad); });
  const std::vector<int> values = grundy_values(positions, context.resources());

  io::GrundyWriter writer(context.output());
  std::size_t next = 0;
  for (const auto& bad : inputs) {
    if (bad) {
      writer.write(*bad);
    } else {
      writer.write(positions[next], values[next]);
      ++next;
    }
  }
  writer.finish();
  return code;
}

Exit run_grundy(const Arguments& arguments) {
  Context context(arguments);
  arguments.allow_one_of({"POSITION...", "--file", "--table"});
  arguments.require_for("--table", {"--squares"});
  if (!arguments.has("--table")) {
    context.refuse_bfile("--table");
    return value_positions(arguments, context);
  }
  const auto table = grundy_table(context.shape(arguments.text("--table")), context.resources());
  io::write_grid(context.output(), table, "grundy", arguments.has("--squares"));
  return Exit::Done;
}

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

Command grundy_command() {
  return {"grundy",
          "Give the Grundy values of positions, or of every board within a box",
          {"chomp grundy 5,3,1 4x7", "chomp grundy --table 14x14 --squares --format bfile"},
          with_shared_options({{"POSITION...", "", "Row lengths, longest first, or a board"},
                               {"--file", "FILE", "One position a line; - is standard input"},
                               kColumns,
                               kNotation,
                               {"--table", "BOX", "Every board within this box or shape"},
                               {"--squares", "", "With --table: only the square boards"}},
                              kSequenceFormats),
          run_grundy};
}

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
