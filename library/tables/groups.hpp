// Answering many positions with few solves.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "solver/core/shape.hpp"

namespace chomp {

/// Setting a solve up takes about as long as that many positions.
inline constexpr double kSetUpPositions = 2e6;

/// Calls solve(shape, group) so that each target is in one group, whose positions fit the shape.
///
/// It takes the least shape that holds them all, unless that costs more than a solve for each. Then
/// each half is tried. price(shape) is in any unit, and infinite for one that cannot be solved.
template <typename Target, typename Price, typename Solve>
void solve_in_groups(std::span<Target> targets, const Price& price, const Solve& solve) {
  if (targets.empty()) return;
  std::ranges::sort(targets, {}, [](const Target& target) { return target.position.bounds(); });
  Shape all(0, 0);
  for (const Target& target : targets) all = all.united(target.position);
  const double together = price(all);
  double apart = 0;
  for (std::size_t i = 0; i < targets.size() && apart < together && std::isfinite(together); ++i) {
    apart += price(targets[i].position);
  }
  if (targets.size() == 1 || (together <= apart && std::isfinite(together))) {
    return solve(all, targets);
  }
  solve_in_groups(targets.first(targets.size() / 2), price, solve);
  solve_in_groups(targets.subspan(targets.size() / 2), price, solve);
}

}  // namespace chomp
