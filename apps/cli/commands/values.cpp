// The commands that give each position a number. They use no store.
#include <optional>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "io/write/answers.hpp"
#include "io/write/sequences.hpp"
#include "surveys/grundy.hpp"
#include "surveys/remoteness.hpp"

namespace chomp::cli {
namespace {

/// A number that each position has.
struct Valuation {
  std::string name;
  std::function<void(const Position&)> require;
  std::function<std::vector<int>(const std::vector<Position>&)> values;
  std::function<Boards<std::uint64_t>(const Shape&)> table;
};

/// All positions are read first, since one pass over a shape values every position in it.
Exit value_positions(const Arguments& arguments, Context& context, const Valuation& valuation) {
  require_positions(arguments);
  std::vector<Position> positions;
  std::vector<std::optional<io::BadInput>> inputs;
  const auto accept = [&](std::string_view text) {
    const Position position = context.position(text);
    valuation.require(position);
    positions.push_back(position);
    inputs.emplace_back();
    return Exit::Done;
  };
  const Exit code =
      answer_each(arguments, context, accept, [&](const auto& bad) { inputs.emplace_back(bad); });
  const std::vector<int> values = valuation.values(positions);

  io::ValueWriter writer(context.output(), valuation.name);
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

Exit run_valuation(const Arguments& arguments, Context& context, const Valuation& valuation) {
  arguments.allow_one_of({"POSITION...", "--file", "--table"});
  arguments.require_for("--table", {"--squares"});
  if (!arguments.has("--table")) {
    context.refuse_bfile("--table");
    return value_positions(arguments, context, valuation);
  }
  const auto table = valuation.table(context.shape(arguments.text("--table")));
  io::write_grid(context.output(), table, valuation.name, arguments.has("--squares"));
  return Exit::Done;
}

std::vector<Option> valuation_options() {
  return with_shared_options({{"POSITION...", "", "Row lengths, longest first, or a board"},
                              {"--file", "FILE", "One position a line; - is standard input"},
                              kColumns,
                              kNotation,
                              {"--table", "BOX", "Every board within this box or shape"},
                              {"--squares", "", "With --table: only the square boards"}},
                             kSequenceFormats);
}

Exit run_grundy(const Arguments& arguments) {
  Context context(arguments);
  const Resources& resources = context.resources();
  return run_valuation(
      arguments, context,
      {"grundy", [&](const Position& one) { require_grundy_value(one, resources); },
       [&](const auto& all) { return grundy_values(all, resources); },
       [&](const Shape& shape) { return grundy_table(shape, resources); }});
}

Exit run_remoteness(const Arguments& arguments) {
  Context context(arguments);
  Workspace& workspace = context.workspace_without_store();
  return run_valuation(
      arguments, context,
      {"remoteness", [&](const Position& one) { Remoteness::require_reach(workspace, one); },
       [&](const auto& all) { return remoteness_values(workspace, all); },
       [&](const Shape& shape) { return remoteness_table(workspace, shape); }});
}

}  // namespace

Command grundy_command() {
  return {"grundy",
          "Give the Grundy values of positions, or of every board within a box",
          {"chomp grundy 5,3,1 4x7", "chomp grundy --table 14x14 --squares --format bfile"},
          valuation_options(),
          run_grundy};
}

Command remoteness_command() {
  return {"remoteness",
          "Give the number of moves to the end, when the winner hurries and the loser delays",
          {"chomp remoteness 5,3,1 8x10", "chomp remoteness --table 14x14"},
          valuation_options(),
          run_remoteness};
}

}  // namespace chomp::cli
