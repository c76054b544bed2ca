// The lines of the tables that a Solver computes. Each has the fields of the command that prints
// it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "chomp/board_grid.hpp"

#pragma GCC visibility push(default)
namespace chomp {

struct SolveOptions {
  bool stores =
      true;  ///< Otherwise it solves from nothing, and neither reads nor writes the store.
};

/// Neither count includes the empty board.
struct Summary {
  Box box;  ///< For a shape, the box around it.
  std::uint64_t positions = 0;
  std::uint64_t p_positions = 0;
  std::uint64_t digest = 0;
};

/// The least and the greatest length of each of the first rows.
struct RowBounds {
  std::vector<int> min{};
  std::vector<int> max{};
};

/// A list of positions that is read once, by one thread at a time, in one of two ways.
class PositionSource {
 public:
  struct State;
  explicit PositionSource(std::shared_ptr<State> state) : state_(std::move(state)) {}

  /// The next position, and then nothing.
  std::optional<Position> operator()() const;
  /// Quicker: visits the next few, each padded with zeros. Returns false once there are no more.
  bool advance(const std::function<void(std::span<const int>)>& visit) const;

 private:
  std::shared_ptr<State> state_;
};

/// All positions within a shape, or all with at most that many cells.
using Scope = std::variant<Position, int>;

/// The positions of exactly that many cells. A shape and its transpose both count.
struct CellCount {
  int cells = 0;
  std::uint64_t positions = 0;
  std::uint64_t p_positions = 0;
};

/// The positions that have that many winning moves.
struct MoveCount {
  int cells = 0;  ///< Theirs, or 0 if all sizes are taken together.
  int winning_moves = 0;
  std::uint64_t positions = 0;
  Position example;  ///< Of those with the fewest cells, the first in dictionary order.
};

/// The P-positions (q + excess, q, lower rows), as the second row q grows. Either they go on for
/// ever and the excess becomes periodic, or they end, or there are none.
struct Period {
  std::vector<int> lower_rows;
  int period = 0;               ///< The least; 0 unless they go on.
  std::optional<int> start{};   ///< The least q from which they are periodic.
  std::optional<int> end{};     ///< The q of the last one.
  std::vector<int> excesses{};  ///< One period, from `start` on.
};

/// The positions (r + y + z, r + y, r) with one third row r, for y and z below won.size().
struct ThreeRowSheet {
  int third_row = 0;
  /// By y: each z, rising, that has a P child with a shorter third row.
  std::vector<std::vector<int>> won;
  std::vector<int> p_positions;  ///< By y: the z of the P-position. They may end early.
};

/// One turn of a game.
struct Turn {
  Position position;
  Outcome outcome = Outcome::Unknown;
  std::optional<Bite> move{};  ///< Nothing if only the poison is left.
};

}  // namespace chomp
#pragma GCC visibility pop
