// The related games that need no Solver.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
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

/// Throws InputError unless tokens >= 1 and 1 <= min <= max.
Takes legal_takes(std::uint64_t tokens, Rules rules);

/// They are always one range. Nothing if the mover loses. Throws InputError unless tokens >= 1 and
/// 1 <= min <= max.
std::optional<Takes> winning_takes(std::uint64_t tokens, Rules rules);

}  // namespace chomp::takeaway

namespace chomp::divisors {

/// Where a game of Schuh's divisor game stands. Numbers are in decimal.
struct State {
  bool is_over = false;       ///< Only 1 is left.
  bool is_whole = false;      ///< What is left are the divisors of one number, so the mover wins.
  std::string smallest_move;  ///< One that takes no other divisor away.
  std::optional<std::vector<std::string>> left{};  ///< Rising. Nothing if they are too many.
};

/// Numbers are text, like "360" or "2^7*3^9". Throws InputError if one could not be named, and
/// LimitError if `number` is too hard to factor.
State state_of(const std::string& number, const std::vector<std::string>& named = {});

}  // namespace chomp::divisors

namespace chomp::doble {

/// The 1-based seats that win a round of Doble y Nada. Each pick is a positive number, in decimal.
/// The highest wins, unless it is at least double the next lower one: then it is struck out and the
/// test repeats.
std::vector<int> winners(const std::vector<std::string>& picks);

}  // namespace chomp::doble
#pragma GCC visibility pop
