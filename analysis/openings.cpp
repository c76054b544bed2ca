// A bite of a rectangle leaves some full rows above some short ones, all of one length. Of the
// bites in one row at most one wins, since any other could follow a shorter one or precede it.
#include "chomp/analysis/openings.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>

#include "chomp/analysis/machine.hpp"
#include "chomp/analysis/parallel.hpp"
#include "chomp/solver/table_reader.hpp"

namespace chomp {
namespace {

/// The length below `limit` for which `full` rows of `width` above `cut` rows of that length are P.
std::optional<int> p_length(TableReader& reader, int full, int width, int cut, int limit) {
  const Ranker& ranker = reader.ranker();
  const auto rows_rank = [&](int first_row, int count, int length) {
    Rank rank = 0;
    for (int row = first_row; row < first_row + count; ++row) {
      rank += ranker.size(ranker.box().rows - row, length - 1);
    }
    return rank;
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

Openings openings(const SolvedBox& solved, const Resources& resources) {
  const Resources allowed = with_defaults(resources);
  const std::size_t cache = std::min<std::size_t>(32 << 20U, allowed.memory / 4 / allowed.threads);
  const Box part = solved.part;
  Openings table(solved.box);

  // A bite in the first row leaves a narrower rectangle, whatever the width was.
  TableReader first_reader(solved.table, cache);
  std::vector<std::optional<int>> p_width(part.rows + 1);
  for (int rows = 1; rows <= part.rows; ++rows) {
    p_width[rows] = p_length(first_reader, 0, 0, rows, part.cols);
  }

  const auto solve_board = [&](TableReader& reader, Box board) {
    auto& moves = table[solved.transposed ? board.transposed() : board];
    for (int full = 0; full < board.rows; ++full) {
      const auto length = full == 0
                              ? p_width[board.rows]
                              : p_length(reader, full, board.cols, board.rows - full, board.cols);
      if (!length || *length >= board.cols) continue;
      const Bite bite{full + 1, *length + 1};
      add_opening(moves, solved.transposed ? bite.transposed() : bite);
    }
  };
  const Rank widths_at_once = 1 + part.cols / 256;
  parallel_spans({1, part.cols + Rank{1}}, widths_at_once, allowed, "tabulating", [&](Span widths) {
    TableReader reader(solved.table, cache);
    for (Rank cols = widths.first; cols < widths.end; ++cols) {
      for (int rows = 1; rows <= part.rows; ++rows) {
        solve_board(reader, {rows, static_cast<int>(cols)});
      }
    }
  });

  if (solved.mirrored) {
    const int side = solved.box.rows;
    for (int rows = 1; rows < side; ++rows) table[{rows, side}] = transposed(table[{side, rows}]);
    if (side > 1) table[solved.box] = {{2, 2}};
  }
  return table;
}

}  // namespace chomp
