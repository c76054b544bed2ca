#include "surveys/grundy.hpp"

#include <optional>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "io/read/notation.hpp"
#include "io/write/answers.hpp"
#include "io/write/sequences.hpp"

namespace chomp::cli {
namespace {

/// All positions are read first, since one pass over a box values every position in it.
Exit value_positions(const Arguments& arguments, Context& context) {
  require_positions(arguments);
  std::vector<Position> positions;
  std::vector<std::optional<io::BadInput>> inputs;
  const auto accept = [&](std::string_view text) {
    const Position position = io::parse_position(text);
    grundy_seconds(position.bounds(), context.resources());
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
  const auto table = grundy_table(io::parse_box(arguments.text("--table")), context.resources());
  io::write_grid(context.output(), table, "grundy", arguments.has("--squares"));
  return Exit::Done;
}

}  // namespace

Command grundy_command() {
  return {"grundy",
          "Give the Grundy values of positions, or of every board within a box",
          {"chomp grundy 5,3,1 4x7", "chomp grundy --table 14x14 --squares --format bfile"},
          with_shared_options({{"POSITION...", "", "Row lengths, longest first, or a board"},
                               {"--file", "FILE", "One position a line; - is standard input"},
                               {"--table", "BOX", "Every board within BOX"},
                               {"--squares", "", "With --table: only the square boards"}},
                              kSequenceFormats),
          run_grundy};
}

}  // namespace chomp::cli
