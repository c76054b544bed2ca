// Questions that follow a position's moves.
#pragma once

#include <functional>
#include <vector>

#include "solver/core/reply.hpp"

namespace chomp {

class Workspace;

/// A winning move if there is one, and otherwise the last cell of the last row. The position must
/// be more than the poison.
Bite best_move(const Answer& answer);

/// Visits each position of a game of best moves, from `start` to the poison. Throws LimitError,
/// with the solve that would help, at one that has no answer.
void play_line(Workspace& workspace, const Position& start,
               const std::function<void(const Answer&)>& visit);

/// Throws InputError, with a winning move, if the position is N.
void require_p_position(const Answer& answer);

/// The length of the first row that makes a position P. There is at most one, since a longer row
/// can be bitten down to it.
struct FirstRow {
  std::vector<int> lower_rows;
  /// P: `last.position` is the one. N: no length makes it P, which `last` proves by a bite in the
  /// first row that works at every length. Unknown: every shorter length than `last`'s is N.
  Reply last;
};

/// `lower_rows` may be empty.
FirstRow find_first_row(Workspace& workspace, const std::vector<int>& lower_rows);

}  // namespace chomp
