#include "chomp/analysis/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chomp/solver/error.hpp"

namespace chomp {
namespace {

SolvedBox as_asked_if_held(const SolvedBox& solved) {
  SolvedBox direct{solved.box, solved.table, solved.box};
  return direct.is_held() ? direct : solved;
}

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

std::vector<RowRange> row_ranges(Box box, const std::vector<int>& min,
                                 const std::vector<int>& max) {
  std::vector<RowRange> ranges(std::max(min.size(), max.size()));
  if (std::ssize(ranges) > box.rows) {
    throw InputError(fmt::format("there are bounds for {} rows, but {} has only {}", ranges.size(),
                                 to_string(box), box.rows));
  }
  for (std::size_t row = 0; row < ranges.size(); ++row) {
    ranges[row] = {row < min.size() ? min[row] : 0, row < max.size() ? max[row] : kMaxSide};
    if (ranges[row].min > ranges[row].max) {
      throw InputError(fmt::format("row {} cannot be at least {} and at most {}", row + 1,
                                   ranges[row].min, ranges[row].max));
    }
  }
  return ranges;
}

PositionStream::PositionStream(const SolvedBox& solved, std::vector<RowRange> ranges)
    : solved_(as_asked_if_held(solved)),
      ranker_(solved_.ranker()),
      ranges_(std::move(ranges)),
      table_ranges_(solved_.transposed ? transpose_ranges(ranges_, solved_.part.rows) : ranges_),
      rows_(solved_.box.rows) {
  ranges_.resize(std::min(ranges_.size(), rows_.size()));
  table_ranges_.resize(solved_.part.rows);
  table_ranges_.push_back({0, 0});
}

void PositionStream::offer(std::span<const int> rows, bool transpose, const Visit& visit) {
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

bool PositionStream::advance(const Visit& visit) {
  constexpr Rank kStep = Rank{1} << 22U;
  const int height = solved_.part.rows;
  if (next_ == ranker_.total()) {
    if (!solved_.mirrored || std::exchange(mirroring_, true)) return false;
    std::vector<int> hook(height, 1);
    hook[0] = height;
    offer(hook, false, visit);
    table_ranges_ = transpose_ranges(ranges_, height);
    table_ranges_.push_back({0, 0});
    next_ = 0;
  }
  const Span span{next_, std::min(next_ + kStep, ranker_.total())};
  const Rank reached = scan_table(*solved_.table, ranker_, span, table_ranges_, [&](RankCursor& p) {
    if (mirroring_ ? p.height() == height : p.height() <= height) {
      offer(p.rows().first(height), solved_.transposed || mirroring_, visit);
    }
  });
  next_ = std::min(reached, ranker_.total());
  return true;
}

void for_each_p_position(const SolvedBox& solved, const std::vector<RowRange>& ranges,
                         const PositionStream::Visit& visit) {
  PositionStream stream(solved, ranges);
  while (stream.advance(visit)) {
  }
}

}  // namespace chomp
