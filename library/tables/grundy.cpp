#include "library/tables/grundy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "library/tables/groups.hpp"
#include "solver/core/theorems.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/grundy/grundy.hpp"
#include "solver/machine/limits.hpp"
#include "solver/view/view.hpp"

namespace chomp {
namespace {

constexpr double kMaxGrundySeconds = 2 * 3600;
constexpr int kMaxSetRows = 3;
/// What any pass costs, however small its shape is.
constexpr double kSetUpSeconds = 2e-3;

/// The way round in which a shape is valued. Sets are so much quicker that they come first.
Shape as_valued(const Shape& shape) {
  if (std::min(shape.rows(), shape.cols()) > kMaxSetRows) return View::as_stored(shape);
  return shape.rows() <= shape.cols() ? shape : shape.transposed();
}

grundy::Cost cost_of(const Shape& shape) {
  return shape.rows() <= kMaxSetRows ? grundy::sets_cost(shape) : grundy::sieve_cost(shape);
}

struct Target {
  Position position;  // As it is valued.
  int* value;
};

void value_within(const Shape& shape, std::span<const Target> targets, const Resources& resources) {
  std::vector<Position> positions;
  for (const Target& target : targets) positions.push_back(target.position);
  const auto method = shape.rows() <= kMaxSetRows ? grundy::by_sets : grundy::by_sieve;
  const std::vector<int> values = method(shape, positions, resources);
  for (std::size_t i = 0; i < targets.size(); ++i) *targets[i].value = values[i];
}

}  // namespace

double grundy_seconds(const Shape& shape, const Resources& resources) {
  const grundy::Cost cost = cost_of(as_valued(shape));
  if (!std::isfinite(cost.bytes) || cost.seconds > kMaxGrundySeconds) {
    throw LimitError(fmt::format(
        "Grundy values of {} are past the limit of {} on one core and 2^32 positions for each "
        "length of the first row (17x18 is within that)",
        to_string(shape), format_seconds(kMaxGrundySeconds)));
  }
  if (const auto memory = static_cast<double>(resources.memory); cost.bytes > memory) {
    throw LimitError(fmt::format("Grundy values of {} need {} of memory, but the limit is {}",
                                 to_string(shape), format_bytes(cost.bytes), format_bytes(memory)));
  }
  return cost.seconds;
}

void require_grundy_value(const Position& position, const Resources& resources) {
  if (!grundy_value_by_theorem(position)) grundy_seconds(position, resources);
}

std::vector<int> grundy_values(const std::vector<Position>& positions, const Resources& resources) {
  std::vector<int> values(positions.size());
  std::vector<Target> targets;
  for (int* value = values.data(); const Position& position : positions) {
    require_grundy_value(position, resources);
    if (const auto known = grundy_value_by_theorem(position)) {
      *value++ = *known;
    } else {
      targets.push_back({Position(as_valued(position).lengths()), value++});
    }
  }
  const auto seconds = [&](const Shape& shape) {
    const grundy::Cost cost = cost_of(shape);
    return cost.bytes <= static_cast<double>(resources.memory) ? kSetUpSeconds + cost.seconds
                                                               : HUGE_VAL;
  };
  solve_in_groups(std::span(targets), seconds, [&](const Shape& shape, std::span<Target> group) {
    value_within(shape, group, resources);
  });
  return values;
}

BoardGrid<std::uint64_t> grundy_table(const Shape& shape, const Resources& resources) {
  require_memory(cost::board_table_bytes(shape), resources,
                 "the boards within " + to_string(shape));
  BoardGrid<std::uint64_t> table(shape);
  table.for_each([&](Box board, auto /*value*/) {
    const auto [lines, length] = board.upright();
    if (lines <= 2) table[board] = grundy_value_of_two_rows(length, (lines - 1) * length);
  });
  if (!shape.has_board({3, 3})) return table;
  std::vector<int> rows = shape.cut_to(shape.length(3)).lengths();
  rows.resize(shape.height(3));
  const Shape thick = Position(rows);  // It has all the other boards.
  grundy_seconds(thick, resources);
  const Shape valued = as_valued(thick);
  // A board that fits either way round is valued only once.
  const auto as_target = [&](Box board) {
    const Box stored = View::as_stored(board);
    return valued.has_board(stored) ? stored : stored.transposed();
  };
  BoardGrid<int> values(valued);
  std::vector<Target> targets;
  values.for_each([&](Box board, int /*value*/) {
    if (board == as_target(board)) targets.push_back({Position::rectangle(board), &values[board]});
  });
  value_within(valued, targets, resources);
  table.for_each([&](Box board, auto /*value*/) {
    if (thick.has_board(board)) table[board] = values[as_target(board)];
  });
  return table;
}

}  // namespace chomp
