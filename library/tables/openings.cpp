// A bite of a rectangle leaves some full rows above some short ones, all of one length. Of the
// bites in one row at most one wins, since any other could follow a shorter one or precede it.
#include "library/tables/openings.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>

#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"

namespace chomp {
namespace {

/// The length in `lengths` for which `full` rows of `width` above `cut` rows of that length are P.
std::optional<int> p_length(TableReader& reader, int full, int width, int cut, RowRange lengths) {
  const int limit = lengths.max + 1;
  const Ranker& ranker = reader.ranker();
  // Each such row adds size(k, length - 1), which is size(k, length) - size(k - 1, length).
  const auto rows_rank = [&](int first_row, int count, int length) {
    const int k = ranker.box().rows - first_row;
    return ranker.size(k, length) - ranker.size(k - count, length);
  };
  const Rank above = rows_rank(0, full, width);
  const auto rank_at = [&](int length) { return above + rows_rank(full, cut, length); };
  for (int length = lengths.min; length < limit;) {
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

Openings openings(const View& view, const Resources& resources, int first_cols) {
  require_memory(
      cost::board_table_bytes(view.shape(), resources.threads, view.table()->begun().cols()),
      resources, "the boards within " + to_string(view.shape()));
  if (const auto& known = view.byproducts().openings) return view.present(*known);
  const std::size_t cache =
      std::min<std::size_t>(32 << 20U, resources.memory / 4 / resources.threads);
  const Shape& part = view.part();
  Openings found(part);

  // A bite in the first row leaves a narrower rectangle, whatever the width was.
  TableReader first_reader(view.table(), cache);
  std::vector<std::optional<int>> p_width(part.rows() + 1);
  for (int rows = 1; rows <= part.rows(); ++rows) {
    p_width[rows] = p_length(first_reader, 0, 0, rows, {0, part.length(rows) - 1});
  }

  // A bite in the first column leaves a lower rectangle, whatever the height was.
  const auto solve_width = [&](TableReader& reader, int cols) {
    std::vector<Bite> in_first_column;
    for (int rows = 1; part.has_board({rows, cols}); ++rows) {
      std::vector<Bite>& moves = found[{rows, cols}];
      moves = in_first_column;
      if (const int kept = p_width[rows].value_or(cols); kept < cols)
        add_opening(moves, {1, kept + 1});
      for (int full = 1; full < rows && cols > 1; ++full) {
        const auto length = p_length(reader, full, cols, rows - full, {1, cols - 1});
        if (length) add_opening(moves, {full + 1, *length + 1});
      }
      if (p_length(reader, rows, cols, 0, {0, 0})) in_first_column.push_back({rows + 1, 1});
    }
  };
  // Each piece has a reader of its own, which takes a step for each cell to make.
  const Rank pieces = part.cols() > 10'000 ? 8 * resources.threads : 256;
  parallel_spans({static_cast<Rank>(first_cols), part.cols() + Rank{1}}, 1 + part.cols() / pieces,
                 resources, "tabulating", [&](Span widths) {
                   TableReader reader(view.table(), cache);
                   for (Rank cols = widths.first; cols < widths.end; ++cols) {
                     solve_width(reader, static_cast<int>(cols));
                   }
                 });

  return view.present(std::move(found));
}

}  // namespace chomp
