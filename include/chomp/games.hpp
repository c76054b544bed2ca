// The related games that need no Solver.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace chomp::takeaway {

/// A player takes from `min` to `max` tokens, or all that are left if they are fewer than `min`.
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

/// They are always one range. Nothing if the mover loses. Throws InputError unless tokens >= 1 and
/// 1 <= min <= max.
std::optional<Takes> winning_takes(std::uint64_t tokens, Rules rules);

}  // namespace chomp::takeaway

namespace chomp::doble {

/// The 1-based seats that win a round of Doble y Nada. Each pick is a positive number, in decimal.
std::vector<int> winners(const std::vector<std::string>& picks);

}  // namespace chomp::doble
