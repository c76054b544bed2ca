// Two rows of any length above a fixed rest. Every child of such a position has two rows above a
// part of that rest, so the proved periods of all those parts answer it.
#pragma once

#include <optional>

#include "chomp/cost.hpp"
#include "solver/core/ranks.hpp"
#include "solver/three_rows/three_rows.hpp"

namespace chomp::three_rows {

/// For one thread, and for positions of at least three rows.
class LongRows {
 public:
  /// It keeps periods for later positions, within that memory.
  explicit LongRows(double kept_bytes) : kept_bytes_(kept_bytes) {}

  /// On one thread, and with nothing kept.
  static Estimate cost_of(const Position& position);

  /// Throws LimitError if the periods outgrow the memory, or are too long to be proved.
  std::vector<Bite> winning_moves(const Position& position, const Resources& resources);

 private:
  /// A shape around `rest` whose periods are worth keeping, if there is one.
  [[nodiscard]] std::optional<Shape> worth_keeping(const Shape& rest) const;

  double kept_bytes_;
  Ranker ranker_{Shape(1, 0)};
  std::vector<ThirdRow> kept_;  // By rank.
};

}  // namespace chomp::three_rows
