// A bite of a rectangle leaves some full rows above some short ones, all of one length. Of the
// bites in one row at most one wins, since any other could follow a shorter one or precede it.
#include "surveys/openings.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>

namespace chomp {
namespace {

/// The length below `limit` for which `full` rows of `width` above `cut` rows of that length are P.
std::optional<int> p_length(TableReader& reader, int full, int width, int cut, int limit) {
  const Ranker& ranker = reader.ranker();
  // Each such row adds size(k, length - 1), which is size(k, length) - size(k - 1, length).
  const auto rows_rank = [&](int first_row, int count, int length) {
    const int k = ranker.box().rows - first_row;
    return ranker.size(k, length) - ranker.size(k - count, length);
  };
  const Rank above = rows_rank(0, full, width);
  const auto rank_at = [&](int length) { return above + rows_rank(full, cut, length); };
  for (int length = 0; length < limit;) {
    const Rank next = reader.skip_n(rank_at(length));
    if (next == rank_at(length)) return length;
    length = *std::partition_point(boost::counting_iterator<int>(length + 1),
                                   boost::counting_iterator<int>(limit),
                                   [&](int longer) { return rank_at(longer) < next; });
  }
  return std::nullopt;
}

}  // namespace

void add_opening(std::vector<Bite>& moves, Bite bite) {
  const auto at = std::lower_bound(moves.begin(), moves.end(), bite);
  if (at == moves.end() || *at != bite) moves.insert(at, bite);
}

Openings openings(const View& view, const Resources& resources) {
  if (const auto& known = view.findings().openings) return view.present(*known);
  const std::size_t cache =
      std::min<std::size_t>(32 << 20U, resources.memory / 4 / resources.threads);
  const Shape& part = view.part();
  Openings found(part);

  // A bite in the first row leaves a narrower rectangle, whatever the width was.
  TableReader first_reader(view.table(), cache);
  std::vector<std::optional<int>> p_width(part.rows() + 1);
  for (int rows = 1; rows <= part.rows(); ++rows) {
    p_width[rows] = p_length(first_reader, 0, 0, rows, part.length(rows));
  }

  const auto solve_board = [&](TableReader& reader, Box board) {
    for (int full = 0; full < board.rows; ++full) {
      const auto length = full == 0
                              ? p_width[board.rows]
                              : p_length(reader, full, board.cols, board.rows - full, board.cols);
      if (!length || *length >= board.cols) continue;
      add_opening(found[board], {full + 1, *length + 1});
    }
  };
  const Rank widths_at_once = 1 + part.cols() / 256;
  parallel_spans({1, part.cols() + Rank{1}}, widths_at_once, resources, "tabulating",
                 [&](Span widths) {
                   TableReader reader(view.table(), cache);
                   for (Rank cols = widths.first; cols < widths.end; ++cols) {
                     for (int rows = 1; part.has_board({rows, static_cast<int>(cols)}); ++rows) {
                       solve_board(reader, {rows, static_cast<int>(cols)});
                     }
                   }
                 });

  return view.present(std::move(found));
}

}  // namespace chomp
