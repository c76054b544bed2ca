// The commands that give each position a number. They use no store.
#include <optional>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "io/write/answers.hpp"
#include "io/write/sequences.hpp"

namespace chomp::cli {
namespace {

/// A number that each position has.
struct Valuation {
  std::string name;
  void (Solver::*require)(const Position&) const;
  std::vector<int> (Solver::*values)(const std::vector<Position>&) const;
  BoardGrid<std::uint64_t> (Solver::*table)(const Shape&) const;
};

/// All positions are read first, since one pass over a shape values every position in it.
Exit value_positions(const Arguments& arguments, Context& context, const Valuation& valuation) {
  require_positions(arguments);
  std::vector<Position> positions;
  std::vector<std::optional<io::BadInput>> inputs;
  const auto accept = [&](std::string_view text) {
    const Position position = context.position(text);
    (context.solver().*valuation.require)(position);
    positions.push_back(position);
    inputs.emplace_back();
    return Exit::Done;
  };
  const Exit code =
      answer_each(arguments, context, accept, [&](const auto& bad) { inputs.emplace_back(bad); });
  const std::vector<int> values = (context.solver().*valuation.values)(positions);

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

Exit run_valuation(const Arguments& arguments, const Valuation& valuation) {
  Context context(arguments);
  if (!arguments.has("--table")) {
    context.refuse_bfile("--table");
    return value_positions(arguments, context, valuation);
  }
  const auto table = (context.solver().*valuation.table)(context.shape(arguments.text("--table")));
  io::write_grid(context.output(), table, valuation.name, arguments.has("--squares"));
  return Exit::Done;
}

std::vector<Option> valuation_options() {
  return with_shared_options(
      {{"POSITION...", "", "Row lengths, longest first, or a board"},
       {"--file", "FILE", "One position a line; - is standard input"},
       kColumns,
       kNotation,
       Option{"--table", "BOX", "Every board within this box or shape"}.excludes(
           {"POSITION...", "--file"}),
       Option{"--squares", "", "With --table: only the square boards"}.needs("--table")},
      kSequenceFormats);
}

Exit run_grundy(const Arguments& arguments) {
  return run_valuation(arguments,
                       {"grundy", &Solver::require_grundy, &Solver::grundy, &Solver::grundy_table});
}

Exit run_remoteness(const Arguments& arguments) {
  return run_valuation(arguments, {"remoteness", &Solver::require_remoteness, &Solver::remoteness,
                                   &Solver::remoteness_table});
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
