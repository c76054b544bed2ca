#include "solver/core/theorems.hpp"

#include <algorithm>

namespace chomp {
namespace {

/// Two rows are P exactly when the first is one longer.
std::vector<Bite> two_rows(int first, int second) {
  if (first == second + 1) return {};
  return {first == second ? Bite{2, second} : Bite{1, second + 2}};
}

/// A hook is two heaps of Nim, so it is P exactly when its arms are equal.
std::vector<Bite> hook(Box bounds) {
  if (bounds.rows == bounds.cols) return {};
  return {bounds.rows < bounds.cols ? Bite{1, bounds.rows + 1} : Bite{bounds.cols + 1, 1}};
}

}  // namespace

std::optional<std::vector<Bite>> winning_moves_by_theorem(const Position& position) {
  if (position.is_hook()) return hook(position.bounds());
  if (position.height() == 2) return two_rows(position.length(1), position.length(2));
  if (position.width() == 2) {
    const Position columns = position.transposed();
    return transposed(two_rows(columns.length(1), columns.length(2)));
  }
  // Any other bite of a square leaves either a rectangle, which is N, or the reply (2,2).
  if (position.height() == position.width() && position.rows().back() == position.width()) {
    return std::vector{Bite{2, 2}};
  }
  return std::nullopt;
}

std::optional<std::string_view> strategy_in_words(const Position& position) {
  if (std::min(position.height(), position.width()) == 1 || !winning_moves_by_theorem(position)) {
    return std::nullopt;
  }
  if (position.is_hook()) {
    return "the winner leaves an L with equal arms, and then copies each move on the other arm";
  }
  if (position.height() == 2)
    return "the winner always leaves the first row one longer than the second";
  if (position.width() == 2) {
    return "the winner always leaves the first column one longer than the second";
  }
  return "the winner bites (2,2) to leave an L with equal arms, and then copies each move on the "
         "other arm";
}

std::optional<std::string_view> why_first_player_wins(const Position& position) {
  if (position.is_poison()) return std::nullopt;
  if (position.rows().back() == position.width()) return kStrategyStealing;
  if (position.height() == position.width() && !position.is_hook()) {
    return "the bite (2,2) leaves an L with equal arms";
  }
  return std::nullopt;
}

std::optional<int> grundy_value_by_theorem(const Position& position) {
  if (position.is_hook()) return (position.height() - 1) ^ (position.width() - 1);
  if (position.height() > 2) {
    return position.width() > 2 ? std::nullopt : grundy_value_by_theorem(position.transposed());
  }
  return grundy_value_of_two_rows(position.length(1), position.length(2));
}

int grundy_value_of_two_rows(int first, int second) {
  const int excess = first - second;
  if (excess % 2 == 0) return (2 * first + second - 1) / 2;
  return std::min((2 * first - second - 2) / 2, 3 * (excess - 1) / 2);
}

}  // namespace chomp
