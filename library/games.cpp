// The related games, with their large numbers as text.
#include <algorithm>
#include <set>

#include "io/read/game_notation.hpp"
#include "library/call.hpp"
#include "library/games/divisors/divisor_game.hpp"

namespace chomp {
namespace {

divisors::DivisorGame game_after(const std::string& number, const std::vector<std::string>& named) {
  divisors::DivisorGame game(divisors::factorize(io::parse_product(number)));
  for (const std::string& divisor : named) game.name(value_of(io::parse_product(divisor)));
  return game;
}

}  // namespace

std::vector<std::string> Solver::winning_divisors(const std::string& number,
                                                  const std::vector<std::string>& named,
                                                  QueryOptions options) const {
  const divisors::DivisorGame game = game_after(number, named);
  Call workspace(*state_);
  workspace.use_sources(sources_for(options));
  return in_decimal(divisors::winning_divisors(workspace, game));
}

std::vector<std::vector<int>> Solver::cuboid_openings(const std::vector<int>& sides) const {
  if (sides.empty()) throw InputError("a cuboid needs a side");
  for (const int side : sides) validate({1, side});
  Call workspace(*state_);
  workspace.use_sources(Workspace::Sources::All);
  return divisors::winning_bites(workspace, {sides});
}

divisors::State divisors::state_of(const std::string& number,
                                   const std::vector<std::string>& named) {
  const DivisorGame game = game_after(number, named);
  const Cuboid& cuboid = game.cuboid();
  Cell corner(cuboid.sides.size(), 1);
  double cells = 1;
  for (std::size_t axis = 0; axis < corner.size(); ++axis) {
    cells *= corner[axis] = cuboid.extent(axis);
    while (!cuboid.has(corner)) --corner[axis];
  }
  State state{cuboid.live_axes().empty(), cuboid.is_whole(), game.divisor_at(corner).str()};
  if (cells > kMaxCells) return state;
  std::vector<BigInt> left;
  for (const Cell& cell : cuboid.cells()) left.push_back(game.divisor_at(cell));
  std::sort(left.begin(), left.end());
  state.left = in_decimal(left);
  return state;
}

std::vector<int> doble::winners(const std::vector<std::string>& picks) {
  std::vector<BigInt> numbers;
  for (const std::string& pick : picks) {
    std::optional<BigInt> number = parse_positive(pick);
    if (!number) throw InputError("each pick must be a positive whole number");
    numbers.push_back(std::move(*number));
  }
  const std::set<BigInt, std::greater<>> falling(numbers.begin(), numbers.end());
  auto best =
      std::adjacent_find(falling.begin(), falling.end(),
                         [](const BigInt& high, const BigInt& next) { return high < 2 * next; });
  if (best == falling.end() && !falling.empty()) --best;
  std::vector<int> seats;
  for (int seat = 1; seat <= std::ssize(numbers); ++seat) {
    if (numbers[seat - 1] == *best) seats.push_back(seat);
  }
  return seats;
}

}  // namespace chomp
