#include "surveys/counts.hpp"

namespace chomp {

BoardGrid<std::uint64_t> count_boards(const View& view, const Resources& resources) {
  // First the positions with exactly these bounds. A piece of the scan meets its widths in order.
  struct Column {
    int width;
    std::vector<std::uint64_t> by_height;
  };
  const Box part = view.part();
  BoardGrid<std::uint64_t> exact(part);
  view.scan(
      resources, std::vector<Column>{},
      [&](std::vector<Column>& piece, const RankCursor& position) {
        if (piece.empty() || piece.back().width != position.width()) {
          piece.push_back({position.width(), std::vector<std::uint64_t>(part.rows + 1)});
        }
        ++piece.back().by_height[position.height()];
      },
      [&](const std::vector<Column>& piece) {
        for (const auto& [width, by_height] : piece) {
          for (int height = 1; height <= part.rows; ++height)
            exact[{height, width}] += by_height[height];
        }
      });

  BoardGrid<std::uint64_t> counts = view.present(std::move(exact));
  for (int rows = 1; rows <= view.box().rows; ++rows) {
    std::uint64_t in_row = 0;
    for (int cols = 1; cols <= view.box().cols; ++cols) {
      in_row += counts[{rows, cols}];
      counts[{rows, cols}] = in_row + (rows > 1 ? counts[{rows - 1, cols}] : 0);
    }
  }
  return counts;
}

}  // namespace chomp
