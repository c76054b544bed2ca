// The related games, with their large numbers as text.
#include "games/divisors/divisor_game.hpp"
#include "games/doble/round.hpp"
#include "io/read/game_notation.hpp"
#include "library/call.hpp"

namespace chomp {

std::vector<std::string> Solver::winning_divisors(const std::string& number,
                                                  const std::vector<std::string>& named) const {
  divisors::DivisorGame game(divisors::factorize(io::parse_product(number)));
  for (const std::string& divisor : named)
    game.name(divisors::value_of(io::parse_product(divisor)));
  Call workspace(*this);
  std::vector<std::string> moves;
  for (const BigInt& divisor : divisors::winning_divisors(workspace.with_record(), game))
    moves.push_back(divisor.str());
  return moves;
}

std::vector<std::vector<int>> Solver::cuboid_openings(const std::vector<int>& sides) const {
  if (sides.empty()) throw InputError("a cuboid needs a side");
  for (const int side : sides) validate({1, side});
  Call workspace(*this);
  return divisors::winning_bites(workspace.with_record(), {sides});
}

std::vector<int> doble::winners(const std::vector<std::string>& picks) {
  std::vector<BigInt> numbers;
  for (const std::string& pick : picks) {
    std::optional<BigInt> number = parse_positive(pick);
    if (!number) throw InputError("each pick must be a positive whole number");
    numbers.push_back(std::move(*number));
  }
  return judge(std::move(numbers)).winners;
}

}  // namespace chomp
