#include "solver/table/table_scan.hpp"

#include <array>
#include <mutex>

namespace chomp {

RankCursor::RankCursor(const Ranker& ranker, std::span<const RowRange> ranges)
    : ranker_(ranker), ranges_(ranges), rows_(ranker.box().rows), starts_(rows_.size() + 1) {}

const RankCursor::Tails& RankCursor::tails_of(int rows) {
  static std::array<std::once_flag, kMaxTableRows + 1> built;
  static std::array<Tails, kMaxTableRows + 1> all;
  std::call_once(built.at(rows), [rows] {
    const std::size_t count = rows == 0 ? 1 : rows == 1 ? 255 : 16384;  // Rows must fit a byte.
    Tails& tails = all[rows];
    tails.rows.reserve(count * rows);
    std::vector<std::uint8_t> position(rows);
    for (int height = 0; tails.heights.size() < count;) {
      tails.rows.insert(tails.rows.end(), position.begin(), position.end());
      tails.heights.push_back(static_cast<std::uint8_t>(height));
      if (rows == 0) break;
      // The next position lengthens the last row that can grow, and empties those below it.
      int row = std::min(height, rows - 1);
      while (row > 0 && position[row] == position[row - 1]) position[row--] = 0;
      ++position[row];
      height = row + 1;
    }
  });
  return all[rows];
}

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
    if (depth_ > 0 && offset < (tails_ = &tails_of(k))->heights.size()) break;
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
  run_end_ = std::min(end_of_prefix(), starts_[depth_] + tails_->heights.size());
  prefix_height_ = depth_;
  while (prefix_height_ > 0 && rows_[prefix_height_ - 1] == 0) --prefix_height_;
  return rank;
}

}  // namespace chomp
