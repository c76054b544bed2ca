#include "solver/sieve/segments.hpp"

#include <algorithm>

namespace chomp {

SegmentPlan::SegmentPlan(const Shape& shape, Rank limit)
    : ranker_(shape),
      leaves_(ranker_, limit),
      limit_(std::min(limit, ranker_.total())),
      groups_(shape.rows() + 1) {
  for (int k = 1; k <= shape.rows(); ++k) {
    const int bound = ranker_.bound(k);
    for (int low = 0; low <= bound && ranker_.size(k - 1, low) <= limit_;) {
      Slab slab{k, low, low};
      while (slab.high < bound && Slab{k, low, slab.high + 1}.size(ranker_) <= limit_) {
        ++slab.high;
      }
      low = slab.high + 1;
      groups_[k].resize(low, slab);
    }
  }
}

std::optional<Slab> SegmentPlan::group(int k, int length, int cap) const {
  if (length >= std::ssize(groups_[k])) return std::nullopt;
  Slab slab = groups_[k][length];
  slab.high = std::min(slab.high, cap);
  return slab;
}

Span SegmentPlan::span_of(Rank prefix_rank, Slab slab) const {
  return {prefix_rank + ranker_.size(slab.rows, slab.low - 1),
          prefix_rank + ranker_.size(slab.rows, slab.high)};
}

Segment SegmentPlan::segment_at(Rank rank) const {
  std::vector<int> rows;
  Rank prefix_rank = 0;
  // This ends at k = 1 at the latest, where a slice is one position.
  for (int k = ranker_.box().rows, cap = ranker_.box().cols;; --k) {
    const int length = ranker_.first_row(k, rank - prefix_rank);
    if (const auto slab = group(k, length, cap)) {
      rows.push_back(slab->low);
      return {span_of(prefix_rank, *slab), *slab, std::move(rows)};
    }
    rows.push_back(length);
    prefix_rank += ranker_.size(k, length - 1);
    cap = length;
  }
}

Rank SegmentPlan::child_size(const Segment& segment, int kept) const {
  const Slab slab = segment.slab;
  if (kept < slab.low) return ranker_.size(slab.rows - 1, kept);
  return Slab{slab.rows, slab.low, std::min(kept, slab.high)}.size(ranker_);
}

Child SegmentPlan::child(const Segment& segment, int row, int kept) const {
  std::optional<Span> holder;
  Rank first = 0;
  int cap = ranker_.box().cols;
  for (int i = 0, k = ranker_.box().rows; i <= segment.depth(); ++i, --k) {
    const int length = i < row ? segment.rows[i] : std::min(segment.rows[i], kept);
    if (!holder) {
      if (const auto slab = group(k, length, cap)) holder = span_of(first, *slab);
    }
    first += ranker_.size(k, length - 1);
    cap = length;
  }
  return {{first, first + child_size(segment, kept)}, holder.value()};
}

std::vector<Span> SegmentPlan::dependencies(const Segment& segment) const {
  std::vector<Span> spans;
  for (int row = 0; row <= segment.depth() && segment.rows[row] > 0; ++row) {
    spans.push_back(child(segment, row, segment.rows[row] - 1).segment);
  }
  return spans;
}

}  // namespace chomp
