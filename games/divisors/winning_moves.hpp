// Winning moves of Chomp in any number of dimensions, and so of the divisor game.
//
// A cuboid with at most two live axes is flat Chomp, which the workspace answers, or solves in
// memory if that takes less than about a minute. Both functions throw LimitError beyond that, or
// beyond the limits of search_cuboid().
#pragma once

#include <vector>

#include "games/divisors/divisor_game.hpp"
#include "workspace/workspace.hpp"

namespace chomp::divisors {

/// Sorted.
std::vector<Cell> winning_bites(Workspace& workspace, const Cuboid& cuboid);
/// Rising.
std::vector<BigInt> winning_divisors(Workspace& workspace, const DivisorGame& game);

}  // namespace chomp::divisors
