// Winning moves of Chomp in any number of dimensions, and so of the divisor game.
#pragma once

#include <vector>

#include "chomp/analysis/query.hpp"
#include "chomp/games/divisors/divisor_game.hpp"

namespace chomp {

/// For one thread. A cuboid with at most two live axes is flat Chomp, and goes to the oracle or,
/// if it takes less than about a minute, to the sieve in memory. Throws LimitError beyond that, or
/// beyond the limits of divisors::search_cuboid().
class CuboidSolver {
 public:
  explicit CuboidSolver(Tables stored = {}, const Resources& resources = {});

  /// Sorted.
  std::vector<divisors::Cell> winning_bites(const divisors::Cuboid& cuboid);
  /// Rising.
  std::vector<BigInt> winning_divisors(const divisors::DivisorGame& game);

 private:
  std::vector<Bite> flat_moves(const Position& position);

  Resources resources_;
  Oracle oracle_;
};

}  // namespace chomp
