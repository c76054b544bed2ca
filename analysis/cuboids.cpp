#include "chomp/analysis/cuboids.hpp"

#include <algorithm>
#include <utility>

#include "chomp/analysis/machine.hpp"
#include "chomp/analysis/solve.hpp"
#include "chomp/solver/error.hpp"

namespace chomp {

using divisors::Cell;

CuboidSolver::CuboidSolver(Tables stored, const Resources& resources)
    : resources_(with_defaults(resources)),
      oracle_(std::move(stored), {resources.threads, resources.memory}) {}

std::vector<Bite> CuboidSolver::flat_moves(const Position& position) {
  constexpr double kMaxPositions = 3e11;
  Answer answer = oracle_.query(position);
  if (!answer.remedy) return answer.winning_moves;
  if (approximate_size(position.bounds()) > kMaxPositions) {
    throw LimitError("past the limit for solving in memory: " + to_string(*answer.remedy));
  }
  Tables tables = oracle_.tables();
  tables.push_back(solve_in_memory(position.bounds(), resources_).table);
  oracle_ = Oracle(tables, {resources_.threads, resources_.memory});
  return oracle_.query(position).winning_moves;
}

std::vector<Cell> CuboidSolver::winning_bites(const divisors::Cuboid& cuboid) {
  const std::vector<std::size_t> axes = cuboid.live_axes();
  if (axes.size() > 2) return divisors::search_cuboid(cuboid, resources_);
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
  const std::vector<Bite> moves = flat_moves(Position(rows));
  std::vector<Cell> cells(moves.size());
  std::transform(moves.begin(), moves.end(), cells.begin(), cell_at);
  return cells;
}

std::vector<BigInt> CuboidSolver::winning_divisors(const divisors::DivisorGame& game) {
  std::vector<BigInt> numbers;
  for (const Cell& cell : winning_bites(game.cuboid())) numbers.push_back(game.divisor_at(cell));
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

}  // namespace chomp
