// The take-away game. A player takes from `min` to `max` tokens, or all that are left if they are
// fewer than `min`. Whoever takes the last token loses, or by the other rule wins.
//
// The mover loses exactly when the tokens, modulo min + max, are from 1 to min: each take from
// there can be answered by the one that makes the pair add up to min + max. If the last token
// wins, the mover loses when they are past max, or 0.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace chomp::takeaway {

struct Rules {
  std::uint64_t min = 1;
  std::uint64_t max = 3;
  bool last_wins = false;
};

/// Inclusive.
struct Takes {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  bool operator==(const Takes&) const = default;
};

/// Throws InputError unless tokens >= 1 and 1 <= min <= max.
Takes legal_takes(std::uint64_t tokens, Rules rules);

/// They are always one range. Nothing if the mover loses. Throws like legal_takes().
std::optional<Takes> winning_takes(std::uint64_t tokens, Rules rules);

/// Every winning take for each number of tokens up to `last`, from the rules alone.
std::vector<std::vector<std::uint64_t>> retrograde(std::uint64_t last, Rules rules);

}  // namespace chomp::takeaway
