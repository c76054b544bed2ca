#include "chomp/analysis/census.hpp"

#include <mutex>

#include "chomp/analysis/parallel.hpp"
#include "chomp/solver/table_scan.hpp"

namespace chomp {
namespace {

/// Folds the P-positions of `solved.part`: each piece of the scan starts from `empty`, takes
/// add(piece, cursor) for each position, and is passed to `collect`, one piece at a time.
template <typename Piece, typename Add, typename Collect>
void fold(const SolvedBox& solved, const Resources& resources, const Piece& empty, Add add,
          Collect collect) {
  const Ranker ranker = solved.ranker();
  std::vector<RowRange> ranges(solved.part.rows);
  ranges.push_back({0, 0});
  std::mutex mutex;
  parallel_spans({0, ranker.total()}, kScanGrain, resources, "counting", [&](Span span) {
    Piece piece = empty;
    scan_table(*solved.table, ranker, span, ranges, [&](RankCursor& position) {
      if (position.height() <= solved.part.rows) add(piece, position);
    });
    const std::scoped_lock lock(mutex);
    collect(piece);
  });
}

Rank rank_of_transpose(const Ranker& ranker, std::span<const int> rows) {
  Rank rank = 0;
  auto reaching = static_cast<int>(rows.size());
  for (int col = 0; col < rows.front(); ++col) {
    while (rows[reaching - 1] <= col) --reaching;
    rank += ranker.size(ranker.box().rows - col, reaching - 1);
  }
  return rank;
}

/// The tally of the upright box's sieved part, and how many of those positions have every row.
struct PartTally {
  Tally tally;
  std::uint64_t full_height = 0;
};

PartTally tally_part(const SolvedBox& solved, const Resources& resources) {
  const Box target = sieved_part(solved.box.upright());
  const Ranker ranker(target);
  const bool same_ranks = solved.table->rows() == target.rows && solved.part == target;
  const auto known = same_ranks ? solved.table->known_tally(ranker.total()) : std::nullopt;
  if (known && !solved.mirrored) return {*known};

  const bool flip = solved.part.rows > solved.part.cols && !solved.mirrored;
  PartTally sum{known.value_or(Tally{})};
  fold(
      solved, resources, PartTally{},
      [&](PartTally& piece, RankCursor& position) {
        if (!flip && position.width() > target.cols) return;
        piece.full_height += position.height() == target.rows ? 1 : 0;
        if (known) return;
        piece.tally.add(flip ? rank_of_transpose(ranker, position.rows())
                             : ranker.rank(position.rows().first(target.rows)));
      },
      [&](const PartTally& piece) {
        sum.tally += piece.tally;
        sum.full_height += piece.full_height;
      });
  return sum;
}

}  // namespace

Tally tally_of(const SolvedBox& solved, const Resources& resources) {
  if (solved.tally) return *solved.tally;
  auto [tally, full_height] = tally_part(solved, resources);
  // A square also has the transposes of the positions with every row, and its hook.
  if (solved.box.rows == solved.box.cols) tally.count += full_height + 1;
  return tally;
}

BoardGrid<std::uint64_t> count_boards(const SolvedBox& solved, const Resources& resources) {
  // First the positions with exactly these bounds. A piece of the scan meets its widths in order.
  struct Column {
    int width;
    std::vector<std::uint64_t> by_height;
  };
  BoardGrid<std::uint64_t> counts(solved.box);
  fold(
      solved, resources, std::vector<Column>{},
      [&](std::vector<Column>& piece, const RankCursor& position) {
        if (piece.empty() || piece.back().width != position.width()) {
          piece.push_back({position.width(), std::vector<std::uint64_t>(solved.part.rows + 1)});
        }
        ++piece.back().by_height[position.height()];
      },
      [&](const std::vector<Column>& piece) {
        for (const Column& column : piece) {
          for (int height = 1; height <= solved.part.rows; ++height) {
            const Box bounds{height, column.width};
            counts[solved.transposed ? bounds.transposed() : bounds] += column.by_height[height];
          }
        }
      });
  const auto [all_rows, all_cols] = solved.box;
  if (solved.mirrored) {
    for (int rows = 1; rows < all_rows; ++rows) counts[{rows, all_cols}] = counts[{all_rows, rows}];
    counts[solved.box] = 1;
  }

  for (int rows = 1; rows <= all_rows; ++rows) {
    std::uint64_t in_row = 0;
    for (int cols = 1; cols <= all_cols; ++cols) {
      in_row += counts[{rows, cols}];
      counts[{rows, cols}] = in_row + (rows > 1 ? counts[{rows - 1, cols}] : 0);
    }
  }
  return counts;
}

}  // namespace chomp
