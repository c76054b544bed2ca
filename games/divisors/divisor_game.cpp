#include "games/divisors/divisor_game.hpp"

#include <fmt/format.h>

#include "chomp/error.hpp"

namespace chomp::divisors {

DivisorGame::DivisorGame(const Factors& number) {
  for (const auto& [prime, exponent] : number) {
    primes_.push_back(prime);
    cuboid_.sides.push_back(exponent + 1);
  }
}

void DivisorGame::name(BigInt divisor) {
  const std::string text = divisor.str();
  if (divisor == 1) throw InputError("naming 1 ends the game, so no position follows it");
  Cell cell(primes_.size(), 1);
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    for (; cell[axis] < cuboid_.sides[axis] && divisor % primes_[axis] == 0; ++cell[axis]) {
      divisor /= primes_[axis];
    }
  }
  if (divisor != 1) throw InputError(fmt::format("{} is not a divisor of the number", text));
  for (const Cell& bite : cuboid_.bites) {
    if (removes(bite, cell)) {
      throw InputError(fmt::format("{} is a multiple of {}, which was named before it", text,
                                   divisor_at(bite).str()));
    }
  }
  cuboid_.bites.push_back(cell);
}

BigInt DivisorGame::divisor_at(const Cell& cell) const {
  BigInt divisor = 1;
  for (std::size_t axis = 0; axis < cell.size(); ++axis)
    divisor *= pow(primes_[axis], cell[axis] - 1);
  return divisor;
}

}  // namespace chomp::divisors
