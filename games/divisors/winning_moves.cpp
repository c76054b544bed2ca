#include "games/divisors/winning_moves.hpp"

#include <algorithm>

namespace chomp::divisors {
namespace {

std::vector<Bite> flat_moves(Workspace& workspace, const Position& position) {
  constexpr double kMaxPositions = 3e11;
  const Answer answer = workspace.query(position);
  if (!answer.remedy) return answer.winning_moves;
  if (approximate_size(position.bounds()) > kMaxPositions) {
    throw LimitError("past the limit for solving in memory: " + to_string(*answer.remedy));
  }
  workspace.solve_in_memory(position.bounds());
  return workspace.known_answer(position).winning_moves;
}

}  // namespace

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
