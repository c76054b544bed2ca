#include <algorithm>
#include <utility>

#include "solver/view/view.hpp"

namespace chomp {
namespace {

/// Bounds on the columns that follow from bounds on the rows, or the other way round.
std::vector<RowRange> transpose_ranges(const std::vector<RowRange>& ranges, int count) {
  std::vector<RowRange> other(count);
  for (int row = 0; row < std::ssize(ranges); ++row) {
    for (int col = 0; col < count; ++col) {
      if (col < ranges[row].min) other[col].min = row + 1;
      if (col >= ranges[row].max) other[col].max = std::min(other[col].max, row);
    }
  }
  return other;
}

}  // namespace

View View::Stream::as_asked_if_held(const View& view) {
  const View direct(view.table_, view.box_, view.box_, false);
  return direct.is_held() ? direct : view;
}

View::Stream::Stream(const View& view, std::vector<RowRange> ranges)
    : view_(as_asked_if_held(view)),
      ranker_(view_.ranker()),
      ranges_(std::move(ranges)),
      table_ranges_(view_.transposed_ ? transpose_ranges(ranges_, view_.part_.rows) : ranges_),
      rows_(view_.box_.rows) {
  ranges_.resize(std::min(ranges_.size(), rows_.size()));
  table_ranges_.resize(view_.part_.rows);
  table_ranges_.push_back({0, 0});
}

void View::Stream::offer(std::span<const int> rows, bool transpose, const Visit& visit) {
  if (transpose) {
    std::fill(rows_.begin(), rows_.end(), 0);
    for (const int length : rows) {
      for (int col = 0; col < length; ++col) ++rows_[col];
    }
    rows = rows_;
  }
  for (std::size_t row = 0; row < ranges_.size(); ++row) {
    if (rows[row] < ranges_[row].min || rows[row] > ranges_[row].max) return;
  }
  visit(rows);
}

bool View::Stream::advance(const Visit& visit) {
  constexpr Rank kStep = Rank{1} << 22U;
  const int height = view_.part_.rows;
  if (next_ == ranker_.total()) {
    if (!view_.derived_ || std::exchange(deriving_, true)) return false;
    std::vector<int> hook(height, 1);
    hook[0] = height;
    offer(hook, false, visit);
    table_ranges_ = transpose_ranges(ranges_, height);
    table_ranges_.push_back({0, 0});
    next_ = 0;
  }
  const Span span{next_, std::min(next_ + kStep, ranker_.total())};
  const Rank reached = scan_table(*view_.table_, ranker_, span, table_ranges_, [&](RankCursor& p) {
    if (deriving_ ? p.height() == height : p.height() <= height) {
      offer(p.rows().first(height), view_.transposed_ || deriving_, visit);
    }
  });
  next_ = std::min(reached, ranker_.total());
  return true;
}

}  // namespace chomp
