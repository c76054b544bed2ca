// The lines of the tables that a Solver computes. Each has the fields of the command that prints
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "chomp/position.hpp"

namespace chomp {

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

/// One turn of a game.
struct Turn {
  Position position;
  Outcome outcome = Outcome::Unknown;
  std::optional<Bite> move{};  ///< Nothing if only the poison is left.
};

}  // namespace chomp
