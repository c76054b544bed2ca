// Positions that are far too large to sieve, but long in only one or two lines. See docs/long.md.
#pragma once

#include <functional>
#include <optional>

#include "chomp/answer.hpp"
#include "chomp/monitor.hpp"
#include "solver/three_rows/long_rows.hpp"

namespace chomp {

/// For a position with all its winning moves.
Answer answer_with(const Position& position, std::vector<Bite> moves, Source source);

/// From this length on, a first row above `position`'s other rows has the same winning moves. Each
/// bite below it wins at one length at most, so only a bite in the first row is left.
double longest_useful_row(const Position& position);

/// With the first row, or else the first column, no longer than that.
Position shortened(const Position& position);

/// What winning_move_of_long_line() may ask about shorter positions.
struct ShorterPositions {
  std::function<bool(const Position&)> is_in_reach;
  std::function<std::optional<std::vector<Bite>>(const Position&)> winning_moves;
};

/// The one winning move of a position whose first row or column has at least that length. It tries
/// ever longer lines, and stops at the first that shows the move.
std::optional<Bite> winning_move_of_long_line(const Position& position,
                                              const ShorterPositions& shorter);

/// The methods for two long lines. For one thread, and for positions that no theorem answers.
class TwoLongLines {
 public:
  explicit TwoLongLines(double kept_bytes) : rows_(kept_bytes) {}

  /// Nothing if no method takes at most `seconds`, by the cost model, and fits the memory.
  std::optional<Answer> answer(const Position& position, double seconds,
                               const Resources& resources);

  /// The advice to allow the least time that is sure to be enough, if some method fits the memory.
  static std::optional<Patience> advise(const Position& position, double memory);

 private:
  three_rows::LongRows rows_;
};

}  // namespace chomp
