// Cutting a shape into segments: rank ranges small enough to sieve in cache.
//
// A segment is a fixed prefix of rows, and below it a slab: the next row runs from `low` to `high`
// and the others are free. Slices of the next row are grouped while they fit the size limit, and a
// slice that is too large alone makes the prefix one row longer.
//
//     # # # # # # #      prefix (7, 6)
//     # # # # # #
//     # # # ? ?          low = 3, high = 5
//     ? ? ? ? ?
//
// The groups depend only on the number of rows left, not on the prefix. So a bite in a fixed row
// takes the whole segment into a single earlier one.
#pragma once

#include <optional>
#include <vector>

#include "solver/core/ranks.hpp"
#include "solver/dense/dense_sieve.hpp"

namespace chomp {

struct Segment {
  Span span;
  Slab slab;
  /// The prefix, then slab.low. Rows are numbered from 0 in this folder.
  std::vector<int> rows;

  /// The number of prefix rows, which is also the index of the slab's first row.
  [[nodiscard]] int depth() const { return static_cast<int>(rows.size()) - 1; }
};

/// Where a segment's positions go under one bite.
struct Child {
  Span span;     ///< The children.
  Span segment;  ///< The segment that holds them.
};

/// Immutable, so any thread may use it.
class SegmentPlan {
 public:
  /// No segment has more than `limit` >= 1 positions.
  SegmentPlan(const Shape& shape, Rank limit);

  [[nodiscard]] const Ranker& ranker() const { return ranker_; }
  [[nodiscard]] const Leaves& leaves() const { return leaves_; }
  [[nodiscard]] Rank limit() const { return limit_; }

  /// The segment that holds `rank` < ranker().total().
  [[nodiscard]] Segment segment_at(Rank rank) const;

  /// The effect of cutting `row` <= depth(), and all below it, to `kept` < segment.rows[row].
  [[nodiscard]] Child child(const Segment& segment, int row, int kept) const;
  /// The size of such a child's span, which is the same for every row.
  [[nodiscard]] Rank child_size(const Segment& segment, int kept) const;

  /// The segments reached by the smallest bite in each row. Once they are
  /// solved, so is every other child.
  [[nodiscard]] std::vector<Span> dependencies(const Segment& segment) const;

 private:
  /// The group of k rows that holds the first row `length`, cut to `cap`; nothing if that slice is
  /// too large for a segment.
  [[nodiscard]] std::optional<Slab> group(int k, int length, int cap) const;
  [[nodiscard]] Span span_of(Rank prefix_rank, Slab slab) const;

  Ranker ranker_;
  Leaves leaves_;
  Rank limit_;
  std::vector<std::vector<Slab>> groups_;  // By number of rows, then by length of the first.
};

}  // namespace chomp
