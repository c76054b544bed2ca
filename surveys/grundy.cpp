#include "surveys/grundy.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "chomp/error.hpp"
#include "solver/core/units.hpp"
#include "solver/grundy/grundy.hpp"
#include "solver/view/view.hpp"

namespace chomp {
namespace {

constexpr double kMaxGrundySeconds = 2 * 3600;
constexpr int kMaxSetRows = 3;

/// One pass over the least box that holds them all.
std::vector<int> value_together(const std::vector<Position>& positions,
                                const Resources& resources) {
  Box box;
  std::vector<Position> targets;
  for (const Position& position : positions) {
    const Box bounds = targets.emplace_back(View::as_stored(position)).bounds();
    box = {std::max(box.rows, bounds.rows), std::max(box.cols, bounds.cols)};
  }
  return (box.rows <= kMaxSetRows ? grundy::by_sets : grundy::by_sieve)(box, targets, resources);
}

}  // namespace

double grundy_seconds(Box box, const Resources& resources) {
  validate(box);
  const Box solved = View::as_stored(box);
  const grundy::Cost cost =
      solved.rows <= kMaxSetRows ? grundy::sets_cost(solved) : grundy::sieve_cost(solved);
  if (!std::isfinite(cost.bytes) || cost.seconds > kMaxGrundySeconds) {
    throw LimitError(fmt::format(
        "Grundy values of {} are past the limit of {} on one core and 2^32 positions for each "
        "length of the first row (17x18, for example)",
        to_string(box), format_seconds(kMaxGrundySeconds)));
  }
  if (const auto memory = static_cast<double>(resources.memory); cost.bytes > memory) {
    throw LimitError(fmt::format("Grundy values of {} need {} of memory, but the limit is {}",
                                 to_string(box), format_bytes(cost.bytes), format_bytes(memory)));
  }
  return cost.seconds;
}

std::vector<int> grundy_values(const std::vector<Position>& positions, const Resources& resources) {
  std::map<int, std::vector<std::size_t>> by_height;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    grundy_seconds(positions[i].bounds(), resources);
    by_height[View::as_stored(positions[i].bounds()).rows].push_back(i);
  }
  std::vector<int> values(positions.size());
  for (const auto& [height, members] : by_height) {
    std::vector<Position> group;
    for (const std::size_t i : members) group.push_back(positions[i]);
    const std::vector<int> found = value_together(group, resources);
    for (std::size_t i = 0; i < members.size(); ++i) values[members[i]] = found[i];
  }
  return values;
}

BoardGrid<std::uint64_t> grundy_table(Box box, const Resources& resources) {
  grundy_seconds(box, resources);
  BoardGrid<std::uint64_t> grid(box);
  std::vector<Position> boards;
  grid.for_each(
      [&](Box board, auto) { boards.push_back(Position::rectangle(View::as_stored(board))); });
  const std::vector<int> values = value_together(boards, resources);
  auto next = values.begin();
  grid.for_each([&](Box board, auto) { grid[board] = *next++; });
  return grid;
}

}  // namespace chomp
