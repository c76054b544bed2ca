#include "library/tables/p_positions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"

namespace chomp {
namespace {

Census take_census(const View& view, const Resources& resources) {
  if (const auto& known = view.byproducts().census) return *known;
  // A piece of the scan meets its widths in order.
  struct Column {
    int width;
    std::vector<std::uint64_t> by_height;
  };
  const Shape& part = view.part();
  Census exact(part);
  view.scan(
      resources, std::vector<Column>{},
      [&](std::vector<Column>& piece, const RankCursor& position) {
        if (piece.empty() || piece.back().width != position.width()) {
          piece.push_back(
              {position.width(), std::vector<std::uint64_t>(part.height(position.width()) + 1)});
        }
        // Within a shape, the board around a position need not fit.
        std::vector<std::uint64_t>& counts = piece.back().by_height;
        if (position.height() < std::ssize(counts)) ++counts[position.height()];
      },
      [&](const std::vector<Column>& piece) {
        for (const auto& [width, by_height] : piece) {
          for (int height = 1; height < std::ssize(by_height); ++height)
            exact[{height, width}] += by_height[height];
        }
      });
  return exact;
}

}  // namespace

BoardGrid<std::uint64_t> count_boards(const View& view, const Resources& resources) {
  require_memory(cost::board_table_bytes(view.shape()), resources,
                 "the boards within " + to_string(view.shape()));
  BoardGrid<std::uint64_t> counts = view.present(take_census(view, resources));
  for (int rows = 1; rows <= view.shape().rows(); ++rows) {
    std::uint64_t in_row = 0;
    for (int cols = 1; cols <= view.shape().length(rows); ++cols) {
      in_row += counts[{rows, cols}];
      counts[{rows, cols}] = in_row + (rows > 1 ? counts[{rows - 1, cols}] : 0);
    }
  }
  return counts;
}

std::vector<RowRange> row_ranges(const Shape& shape, const std::vector<int>& min,
                                 const std::vector<int>& max) {
  std::vector<RowRange> ranges(std::max(min.size(), max.size()));
  if (std::ssize(ranges) > shape.rows()) {
    throw InputError(fmt::format("there are bounds for {} rows, but {} has only {}", ranges.size(),
                                 to_string(shape), shape.rows()));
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

void for_each_p_position(const View& view, const std::vector<RowRange>& ranges,
                         const View::Stream::Visit& visit) {
  for (View::Stream stream(view, ranges); stream.advance(visit);) {
  }
}

void require_bytes_per_position(const Workspace& workspace, const Shape& shape, double bytes,
                                std::string_view purpose) {
  const double needed =
      cost::kProgramBytes + cost::kRankingBytesPerLine * (shape.rows() + shape.cols()) +
      bytes * shape.approximate_size() + 2 * sizeof(Rank) * cost::p_positions(shape);
  require_memory(shape.size() ? needed : HUGE_VAL, workspace.resources(),
                 fmt::format("the {} of {}", purpose, to_string(shape)));
}

std::vector<Rank> p_ranks_in_memory(Workspace& workspace, const Ranker& ranker, double bytes,
                                    std::string_view purpose) {
  require_bytes_per_position(workspace, ranker.shape(), bytes, purpose);
  std::vector<Rank> ranks;
  for_each_p_position(workspace.solve_in_memory(ranker.shape()), {},
                      [&](std::span<const int> rows) { ranks.push_back(ranker.rank(rows)); });
  return ranks;
}

}  // namespace chomp
