// The take-away game. A player takes from `min` to `max` tokens, or all that are left if they are
// fewer than `min`. Whoever takes the last token loses, or by the other rule wins.
//
// The mover loses exactly when the tokens, modulo min + max, are from 1 to min: each take from
// there can be answered by the one that makes the pair add up to min + max. If the last token
// wins, the mover loses when they are past max, or 0.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/games.hpp"

namespace chomp::takeaway {

/// Every winning take for each number of tokens up to `last`, from the rules alone.
std::vector<std::vector<std::uint64_t>> retrograde(std::uint64_t last, Rules rules);

}  // namespace chomp::takeaway
