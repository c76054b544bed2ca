// The shapes whose winning moves are known for every size (Gale, 1974).
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "chomp/answer.hpp"

namespace chomp {

/// All winning moves of a position with at most two rows or columns, a hook or a full square.
/// Nothing for any other shape.
std::optional<std::vector<Bite>> winning_moves_by_theorem(const Position& position);

/// Why the player to move wins, if a theorem says so without giving all the winning moves.
std::optional<std::string_view> why_first_player_wins(const Position& position);

/// The Grundy value of a hook, which is two heaps of Nim, or of two rows or columns.
std::optional<int> grundy_value_by_theorem(const Position& position);
/// The second may be empty. docs/grundy.md has the formula.
int grundy_value_of_two_rows(int first, int second);

}  // namespace chomp
