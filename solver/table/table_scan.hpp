// Listing a table's P-positions in rank order, as rows. Unranking each from scratch would cost more
// than solving it did. Neighbours share their first rows, so those are worked out once for all of
// them, and the last rows come from a precomputed list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "solver/table/table.hpp"

namespace chomp {

/// The ranks that a thread scans at a time: some tens of milliseconds.
inline constexpr Rank kScanGrain = Rank{1} << 28U;

/// Inclusive bounds on the length of one row.
struct RowRange {
  int min = 0;
  int max = kMaxSide;
};

/// The first positions of some number of rows, in rank order.
struct Tails {
  Rank count = 0;
  /// Both are empty for many rows. Then the tails are only the single columns, one of each height.
  std::vector<std::uint8_t> rows;
  std::vector<std::uint8_t> heights;
};

/// A ranker, with the tails of its shape. Those are made on first use. Any thread may use it.
class Unranker {
 public:
  static constexpr Rank kFewTails = 1U << 14U;

  /// More tails make a long scan quicker. Each takes a byte for every row of every slot.
  explicit Unranker(const Shape& shape, Rank most_tails = kFewTails)
      : ranker_(shape), most_tails_(most_tails), slots_(shape.rows() + 1) {}

  [[nodiscard]] const Ranker& ranker() const { return ranker_; }
  /// Of the last `rows` rows.
  [[nodiscard]] const Tails& tails(int rows) const;

 private:
  struct Slot {
    std::once_flag made;
    Tails tails;
  };

  Ranker ranker_;
  Rank most_tails_;
  mutable std::vector<Slot> slots_;
};

/// A position that moves up through the ranks.
class RankCursor {
 public:
  /// `ranges` holds bounds for the first rows, or for none.
  RankCursor(const Unranker& unranker, std::span<const RowRange> ranges);

  /// Moves up to `rank` and returns it. If its first rows are out of bounds, it may instead return
  /// a higher rank below which all are, and the accessors are then meaningless.
  Rank seek(Rank rank) {
    const Rank next = rank < run_end_ ? rank : descend(rank);
    step(rank);
    return next;
  }
  /// Below this rank the first rows stay the same.
  [[nodiscard]] Rank run_end() const { return run_end_; }
  /// A quicker seek(), for a rank below run_end().
  void step(Rank rank) { offset_ = rank - run_first_; }

  [[nodiscard]] int height() const {
    return prefix_height_ +
           (tails_->heights.empty() ? static_cast<int>(offset_) : tails_->heights[offset_]);
  }
  [[nodiscard]] int width() const { return rows_[0]; }
  /// All the rows, the empty ones too.
  std::span<const int> rows() {
    const std::size_t count = rows_.size() - depth_;
    int* const tail = rows_.data() + depth_;
    if (tails_->heights.empty()) {
      std::fill(std::fill_n(tail, offset_, 1), tail + count, 0);
    } else {
      std::copy_n(tails_->rows.data() + offset_ * count, count, tail);
    }
    return rows_;
  }

 private:
  Rank descend(Rank rank);

  const Unranker& unranker_;
  const Ranker& ranker_;
  std::span<const RowRange> ranges_;
  std::vector<int> rows_;
  std::vector<Rank> starts_;  // starts_[d] is the rank of the first d rows alone.
  int depth_ = 0;             // The rows from here on come from tails_.
  int prefix_height_ = 0;
  const Tails* tails_ = nullptr;
  Rank run_first_ = 0;
  Rank run_end_ = 0;
  Rank offset_ = 0;
};

/// Calls visit(RankCursor&) for each P-position of `span` within `ranges`, and for some outside
/// them: the ranges only serve to skip blocks. Returns a rank from span.end on, below which nothing
/// is left to visit.
template <typename Visit>
Rank scan_table(const Table& table, const Unranker& unranker, Span span,
                std::span<const RowRange> ranges, Visit visit) {
  RankCursor cursor(unranker, ranges);
  Rank at = span.first;
  while (at < span.end) {
    const Block block = table.block_at(at);
    const Rank origin = block.span.first;
    const auto end = std::ranges::lower_bound(block.offsets, span.end - origin);
    for (auto next = block.offsets.begin(); next != end;) {
      const Rank rank = origin + *next;
      if (rank < at || (at = cursor.seek(rank)) != rank) {
        next = std::lower_bound(next, end, at - origin);
        continue;
      }
      for (const Rank stop = cursor.run_end(); next != end && origin + *next < stop; ++next) {
        cursor.step(origin + *next);
        visit(cursor);
      }
    }
    at = std::max(at, std::min(block.span.end, span.end));
  }
  return at;
}

}  // namespace chomp
