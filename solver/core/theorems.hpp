// The shapes whose winning moves are known for every size (Gale, 1974).
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "chomp/position.hpp"

namespace chomp {

/// All winning moves of a position with at most two rows or columns, a hook or a full square.
/// Nothing for any other shape.
std::optional<std::vector<Bite>> winning_moves_by_theorem(const Position& position);

/// How the winner plays on, in such a position. Nothing for a single row or column.
std::optional<std::string_view> strategy_in_words(const Position& position);

/// Gale's argument. It holds in any number of dimensions, if one cell lies beyond all the others.
inline constexpr std::string_view kStrategyStealing =
    "strategy stealing: if the smallest move lost, the reply to it would win as a first move";

/// Why the player to move wins, if a theorem says so without giving all the winning moves.
std::optional<std::string_view> why_first_player_wins(const Position& position);

/// The Grundy value of a hook, which is two heaps of Nim. Nothing for other positions.
std::optional<int> grundy_value_by_theorem(const Position& position);

}  // namespace chomp
