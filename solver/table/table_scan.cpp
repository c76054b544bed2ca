#include "solver/table/table_scan.hpp"

namespace chomp {

const Tails& Unranker::tails(int rows) const {
  constexpr int kMostRows = 64;
  constexpr int kLongestRow = 255;
  Tails& tails = slots_[rows].tails;
  std::call_once(slots_[rows].made, [&] {
    tails.count = ranker_.size(rows, 1);
    if (rows > kMostRows) return;
    tails.count = std::min(ranker_.size(rows, kLongestRow), most_tails_);
    tails.rows.reserve(tails.count * rows);
    std::vector<std::uint8_t> position(rows);
    for (int height = 0;;) {
      tails.rows.insert(tails.rows.end(), position.begin(), position.end());
      tails.heights.push_back(static_cast<std::uint8_t>(height));
      if (tails.heights.size() == tails.count) return;
      // The next position lengthens the last row that can grow, and empties those below it.
      int row = std::min(height, rows - 1);
      while (row > 0 &&
             position[row] == std::min<int>(position[row - 1], ranker_.bound(rows - row))) {
        position[row--] = 0;
      }
      ++position[row];
      height = row + 1;
    }
  });
  return tails;
}

RankCursor::RankCursor(const Unranker& unranker, std::span<const RowRange> ranges)
    : unranker_(unranker),
      ranker_(unranker.ranker()),
      ranges_(ranges),
      rows_(ranker_.box().rows),
      starts_(rows_.size() + 1) {}

Rank RankCursor::descend(Rank rank) {
  const int all_rows = ranker_.box().rows;
  const auto end_of_prefix = [&] {
    return depth_ == 0 ? ranker_.total()
                       : starts_[depth_] + ranker_.size(all_rows - depth_, rows_[depth_ - 1]);
  };
  while (rank >= end_of_prefix()) --depth_;

  for (;; ++depth_) {
    const int k = all_rows - depth_;
    const Rank offset = rank - starts_[depth_];
    // The first row is always worked out, for width().
    if (depth_ > 0 && offset < (tails_ = &unranker_.tails(k))->count) break;
    const int length = ranker_.first_row(k, offset);
    if (depth_ < std::ssize(ranges_)) {
      const RowRange range = ranges_[depth_];
      if (length > range.max || range.min > ranker_.box().cols) return end_of_prefix();
      if (length < range.min) {
        return std::min(end_of_prefix(), starts_[depth_] + ranker_.size(k, range.min - 1));
      }
    }
    rows_[depth_] = length;
    starts_[depth_ + 1] = starts_[depth_] + ranker_.size(k, length - 1);
  }
  run_first_ = starts_[depth_];
  run_end_ = std::min(end_of_prefix(), run_first_ + tails_->count);
  prefix_height_ = depth_;
  while (prefix_height_ > 0 && rows_[prefix_height_ - 1] == 0) --prefix_height_;
  return rank;
}

}  // namespace chomp
