// Perfect play. Each function throws LimitError, with the solve that would help, if it meets a
// position that the oracle cannot answer.
#pragma once

#include <functional>
#include <vector>

#include "chomp/analysis/query.hpp"

namespace chomp {

/// Like Oracle::query(), but never unknown.
Answer known_answer(Oracle& oracle, const Position& position);

/// A winning move if there is one. Otherwise the smallest bite, which keeps the game going longest.
/// The position must be more than the poison.
Bite best_move(const Answer& answer);

/// Visits each position of a game of best moves, from `start` to the poison.
void play_line(Oracle& oracle, const Position& start,
               const std::function<void(const Answer&)>& visit);

/// Throws InputError, with a winning move, if `position` is N.
void require_p_position(Oracle& oracle, const Position& position);

/// Visits each move from `start` with the answer for what it leaves.
void list_replies(Oracle& oracle, const Position& start,
                  const std::function<void(Bite, const Answer&)>& visit);

}  // namespace chomp
