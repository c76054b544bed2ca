#include "chomp/analysis/grundy.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "chomp/analysis/machine.hpp"
#include "chomp/analysis/units.hpp"
#include "chomp/solver/error.hpp"
#include "chomp/solver/grundy/grundy.hpp"

namespace chomp {
namespace {

constexpr double kMaxSeconds = 2 * 3600;
constexpr int kMaxSetRows = 3;

Position upright(const Position& position) {
  return position.height() > position.width() ? position.transposed() : position;
}

/// `box` and `targets` are upright.
std::vector<int> solve_box(Box box, const std::vector<Position>& targets,
                           const Resources& resources) {
  return (box.rows <= kMaxSetRows ? grundy::by_sets : grundy::by_sieve)(box, targets,
                                                                        with_defaults(resources));
}

}  // namespace

double grundy_seconds(Box box, const Resources& resources) {
  validate(box);
  const Box solved = box.upright();
  const grundy::Cost cost =
      solved.rows <= kMaxSetRows ? grundy::sets_cost(solved) : grundy::sieve_cost(solved);
  if (!std::isfinite(cost.bytes) || cost.seconds > kMaxSeconds) {
    throw LimitError(fmt::format(
        "Grundy values of {} are past the limit of {} on one core and 2^32 positions for each "
        "length of the first row (17x18, for example)",
        to_string(box), format_seconds(kMaxSeconds)));
  }
  if (const auto memory = static_cast<double>(with_defaults(resources).memory);
      cost.bytes > memory) {
    throw LimitError(fmt::format("Grundy values of {} need {} of memory, but the limit is {}",
                                 to_string(box), format_bytes(cost.bytes), format_bytes(memory)));
  }
  return cost.seconds;
}

std::vector<int> grundy_values(const std::vector<Position>& positions, const Resources& resources) {
  std::map<int, std::vector<std::size_t>> by_height;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    grundy_seconds(positions[i].bounds(), resources);
    by_height[positions[i].bounds().upright().rows].push_back(i);
  }
  std::vector<int> values(positions.size());
  for (const auto& [height, members] : by_height) {
    Box box{height, 0};
    std::vector<Position> targets;
    for (const std::size_t i : members) {
      box.cols = std::max(box.cols, targets.emplace_back(upright(positions[i])).width());
    }
    const std::vector<int> found = solve_box(box, targets, resources);
    for (std::size_t i = 0; i < members.size(); ++i) values[members[i]] = found[i];
  }
  return values;
}

BoardGrid<std::uint64_t> grundy_table(Box box, const Resources& resources) {
  grundy_seconds(box, resources);
  BoardGrid<std::uint64_t> table(box);
  const bool flip = box != box.upright();
  std::vector<Position> boards;
  table.for_each([&](Box board, auto) {
    boards.push_back(Position::rectangle(flip ? board.transposed() : board));
  });
  const std::vector<int> values = solve_box(box.upright(), boards, resources);
  for (std::size_t i = 0; i < boards.size(); ++i) {
    table[flip ? boards[i].bounds().transposed() : boards[i].bounds()] = values[i];
  }
  return table;
}

}  // namespace chomp
