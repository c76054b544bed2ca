#include "library/games/divisors/divisor_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"

namespace chomp::divisors {
namespace {

std::vector<Bite> flat_moves(Workspace& workspace, const Position& position) {
  constexpr double kMaxPositions = 3e11;
  const Answer answer = workspace.query(position, {kMaxPositions});
  if (!answer.remedy) return answer.winning_moves;
  throw LimitError("past the limit for solving in memory: " + to_string(*answer.remedy));
}

}  // namespace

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

std::vector<Cell> winning_bites(Workspace& workspace, const Cuboid& cuboid) {
  const std::vector<std::size_t> axes = cuboid.live_axes();
  if (axes.size() > 2) return search_cuboid(cuboid, workspace.resources());
  if (axes.empty()) return {};

  const bool flat = axes.size() == 2;
  const auto cell_at = [&](Bite bite) {
    Cell cell(cuboid.sides.size(), 1);
    cell[axes.front()] = bite.row;
    if (flat) cell[axes.back()] = bite.col;
    return cell;
  };
  std::vector<int> rows(cuboid.extent(axes.front()));
  int length = flat ? cuboid.extent(axes.back()) : 1;
  for (int row = 0; row < std::ssize(rows); ++row) {
    while (!cuboid.has(cell_at({row + 1, length}))) --length;
    rows[row] = length;
  }
  const std::vector<Bite> moves = flat_moves(workspace, Position(rows));
  std::vector<Cell> cells(moves.size());
  std::transform(moves.begin(), moves.end(), cells.begin(), cell_at);
  return cells;
}

std::vector<BigInt> winning_divisors(Workspace& workspace, const DivisorGame& game) {
  std::vector<BigInt> numbers;
  for (const Cell& cell : winning_bites(workspace, game.cuboid()))
    numbers.push_back(game.divisor_at(cell));
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

}  // namespace chomp::divisors
