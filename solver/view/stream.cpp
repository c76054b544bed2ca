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
  const View direct(view.table_, view.shape_, view.shape_, false);
  return direct.is_held() ? direct : view;
}

View::Stream::Stream(const View& view, std::vector<RowRange> ranges)
    : view_(as_asked_if_held(view)),
      unranker_(std::make_shared<Unranker>(view_.scanned())),
      ranges_(std::move(ranges)),
      table_ranges_(view_.within_part(
          view_.transposed_ ? transpose_ranges(ranges_, view_.part_.rows()) : ranges_)),
      rows_(view_.shape_.rows()) {
  ranges_.resize(std::min(ranges_.size(), rows_.size()));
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
  if (view_.shape_.is_box() || view_.shape_.fits(rows)) visit(rows);
}

bool View::Stream::advance(const Visit& visit) {
  constexpr Rank kStep = Rank{1} << 22U;
  const int height = view_.part_.rows();
  const Rank total = unranker_->ranker().total();
  if (next_ == total) {
    if (!view_.derived_ || std::exchange(deriving_, true)) return false;
    std::vector<int> hook(height, 1);
    hook[0] = height;
    offer(hook, false, visit);
    table_ranges_ = view_.within_part(transpose_ranges(ranges_, height));
    next_ = 0;
  }
  const Span span{next_, std::min(next_ + kStep, total)};
  const Rank reached =
      scan_table(*view_.table_, *unranker_, span, table_ranges_, [&](RankCursor& p) {
        if (deriving_ ? p.height() == height : p.height() <= height) {
          offer(p.rows().first(height), view_.transposed_ || deriving_, visit);
        }
      });
  next_ = std::min(reached, total);
  return true;
}

}  // namespace chomp
