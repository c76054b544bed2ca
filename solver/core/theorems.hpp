// The shapes whose winning moves are known for every size (Gale, 1974).
#pragma once

#include <optional>
#include <vector>

#include "chomp/position.hpp"

namespace chomp {

/// All winning moves of a position with at most two rows or columns, a hook or a full square.
/// Nothing for any other shape.
std::optional<std::vector<Bite>> winning_moves_by_theorem(const Position& position);

}  // namespace chomp
