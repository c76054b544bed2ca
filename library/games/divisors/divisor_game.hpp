// Schuh's divisor game. Players name divisors of N in turn, never a multiple of one already named,
// and whoever must name 1 loses. It is Chomp with an axis for each prime: a divisor is the cell
// whose coordinates are its exponents plus one.
#pragma once

#include <vector>

#include "library/answers/workspace.hpp"
#include "library/games/divisors/cuboid.hpp"
#include "library/games/divisors/factors.hpp"

namespace chomp::divisors {

class DivisorGame {
 public:
  explicit DivisorGame(const Factors& number);

  /// Throws InputError if `divisor` does not divide N, is a multiple of one named before, or is 1.
  void name(BigInt divisor);

  [[nodiscard]] const Cuboid& cuboid() const { return cuboid_; }
  [[nodiscard]] BigInt divisor_at(const Cell& cell) const;

 private:
  std::vector<BigInt> primes_;
  Cuboid cuboid_;
};

// With at most two live axes a game is flat Chomp, which the workspace answers, or solves in memory
// if that takes less than about a minute. Both functions throw LimitError beyond that, or beyond
// the limits of search_cuboid().

/// Sorted.
std::vector<Cell> winning_bites(Workspace& workspace, const Cuboid& cuboid);
/// Rising.
std::vector<BigInt> winning_divisors(Workspace& workspace, const DivisorGame& game);

}  // namespace chomp::divisors
