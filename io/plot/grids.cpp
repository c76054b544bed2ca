// The figures that are grids of cells: a position and the atlas.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "chomp/error.hpp"
#include "io/plot/plot.hpp"
#include "io/plot/svg.hpp"

namespace chomp::io {
namespace {

constexpr std::string_view kInk = "#3b2314";
constexpr std::string_view kFaint = "#666";
constexpr double kLegendLine = 24;
/// By the number of winning openings.
constexpr std::array<std::string_view, 4> kShades{"#fff", "#eadbc4", "#b4571b", "#2a1508"};

struct Grid {
  Box box;
  double cell;
  Point origin;

  [[nodiscard]] Point corner(int row, int col) const {
    return {origin.x + (col - 1) * cell, origin.y + (row - 1) * cell};
  }
  [[nodiscard]] Point centre(int row, int col) const {
    return {corner(row, col).x + cell / 2, corner(row, col).y + cell / 2};
  }
  [[nodiscard]] Point end() const { return corner(box.rows + 1, box.cols + 1); }

  void number(Svg& svg) const {
    const auto shown = [](int at, int step) { return at % step == 0 || (at == 1 && step > 2); };
    const int col_step = round_step((5 + 6.5 * fmt::formatted_size("{}", box.cols)) / cell);
    for (int col = 1; col <= box.cols; ++col) {
      if (!shown(col, col_step == 2 ? 5 : col_step)) continue;
      svg.text({centre(1, col).x, origin.y - 10}, fmt::to_string(col), {.colour = kFaint});
    }
    for (int row = 1; row <= box.rows; ++row) {
      if (!shown(row, cell >= 12 ? 1 : 5)) continue;
      svg.text({origin.x - 6, centre(row, 1).y}, fmt::to_string(row),
               {.anchor = Anchor::End, .colour = kFaint});
    }
  }
};

void draw_poison(Svg& svg, Point centre, double cell) {
  const auto [x, y] = centre;
  const double arm = 0.2 * cell;
  svg.rectangle({x - cell / 2, y - cell / 2}, {cell, cell}, kInk, kInk);
  svg.line({x - arm, y - arm}, {x + arm, y + arm}, "#fff", cell / 12);
  svg.line({x - arm, y + arm}, {x + arm, y - arm}, "#fff", cell / 12);
}

void draw_winner(Svg& svg, Point centre, double cell) {
  svg.rectangle({centre.x - cell / 2, centre.y - cell / 2}, {cell, cell}, "#f6b73c", kInk);
  svg.circle(centre, 0.2 * cell, kInk);
}

/// The outline of what `bite` removes.
void draw_bite(Svg& svg, const Grid& grid, const Position& position, Bite bite) {
  int below = bite.row;
  while (position.length(below) >= bite.col) ++below;
  const Point corner = grid.corner(bite.row, bite.col);
  svg.line(corner, grid.corner(bite.row, position.length(bite.row) + 1), kInk, grid.cell / 11);
  svg.line(corner, grid.corner(below, bite.col), kInk, grid.cell / 11);
}

void draw_count(Svg& svg, Point corner, double cell, std::size_t count) {
  svg.rectangle(corner, {cell - 1, cell - 1}, kShades[std::min(count, kShades.size() - 1)]);
  if (count == 1) return;
  svg.text({corner.x + (cell - 1) / 2, corner.y + (cell - 1) / 2}, fmt::to_string(count),
           {.size = 0.72 * cell, .colour = count == 0 ? kInk : "#fff"});
}

/// A band for each row that goes on past the grid, on a logarithmic scale of widths. Only the
/// boards with several openings get a cell. Returns where the drawing ends.
double draw_wide_boards(Svg& svg, const Grid& grid, const Atlas& atlas,
                        const std::map<int, int>& last_width) {
  const Grid bands{{last_width.rbegin()->first, grid.box.cols},
                   grid.cell,
                   {grid.origin.x, grid.end().y + 3 * kLegendLine}};
  const double first = grid.box.cols;
  double last = first;
  for (const auto& [row, width] : last_width) last = std::max<double>(last, width);
  const auto x_of = [&](double width) {
    return std::lerp(bands.origin.x, bands.end().x,
                     std::log(width / first) / std::log(last / first));
  };
  svg.text({(bands.origin.x + bands.end().x) / 2, bands.origin.y - 31},
           "more columns, on a logarithmic scale", {.size = 12});
  for (int tick = round_step(first + 1); tick <= last; tick = round_step(tick + 1)) {
    svg.text({x_of(tick), bands.origin.y - 10}, fmt::to_string(tick), {.colour = kFaint});
    svg.line({x_of(tick), bands.origin.y - 3}, {x_of(tick), bands.end().y}, "#ccc");
  }
  for (const auto& [row, width] : last_width) {
    const double y = bands.centre(row, 1).y;
    svg.text({bands.origin.x - 6, y}, fmt::to_string(row),
             {.anchor = Anchor::End, .colour = kFaint});
    svg.rectangle(bands.corner(row, 1), {x_of(width) - bands.origin.x, grid.cell - 1}, kShades[1]);
    svg.text({x_of(width) + 2 + grid.cell / 2, y}, fmt::format("to {}", width),
             {.size = 10, .anchor = Anchor::Start, .colour = kFaint});
  }
  for (const auto& [board, moves] : atlas) {
    if (board.cols <= first || board.rows > bands.box.rows || moves.size() == 1) continue;
    draw_count(svg, {x_of(board.cols) - grid.cell / 2, bands.corner(board.rows, 1).y}, grid.cell,
               moves.size());
  }
  return bands.end().y;
}

}  // namespace

void require_plottable(Box box) {
  if (1.0 * box.rows * box.cols <= kMaxPlotItems) return;
  throw LimitError(fmt::format("{} is past the limit of {:g} cells for a picture", to_string(box),
                               kMaxPlotItems));
}

std::string plot_position(const Answer& answer) {
  const Position& position = answer.position;
  const Box box = position.bounds();
  require_plottable(box);
  const double cell = std::clamp(720 / std::max(box.rows, box.cols), 8, 32);
  const Grid grid{box, cell, {20 + 6.0 * fmt::formatted_size("{}", box.rows), 26}};
  Svg svg;
  grid.number(svg);
  for (int row = 1; row <= box.rows; ++row) {
    for (int col = 1; col <= position.length(row); ++col) {
      svg.rectangle(grid.corner(row, col), {cell, cell}, "#eadbc4", "#a68a6d");
    }
  }
  draw_poison(svg, grid.centre(1, 1), cell);
  for (const Bite bite : answer.winning_moves) {
    draw_winner(svg, grid.centre(bite.row, bite.col), cell);
    draw_bite(svg, grid, position, bite);
  }

  const std::size_t count = answer.winning_moves.size();
  const std::string verdict = count == 0 ? "P-position: no bite wins"
                                         : fmt::format("winning bite{} {}", count > 1 ? "s" : "",
                                                       to_string(answer.winning_moves));
  const Point key{grid.origin.x + 7, grid.end().y + kLegendLine};
  draw_poison(svg, key, 14);
  svg.text({key.x + 13, key.y}, "poison", {.size = 12, .anchor = Anchor::Start});
  if (count > 0) draw_winner(svg, {key.x + 76, key.y}, 14);
  svg.text({key.x + (count > 0 ? 89 : 69), key.y}, verdict, {.size = 12, .anchor = Anchor::Start});
  return svg.document(
      {std::max(grid.end().x, key.x + 89 + 6.6 * verdict.size()) + 14, key.y + 18},
      fmt::format("Chomp position {}, {}",
                  position == Position::rectangle(box) ? to_string(box) : to_string(position),
                  verdict));
}

Box frame_of(const Atlas& atlas) {
  Box frame;
  for (const auto& [board, moves] : atlas) {
    frame.rows = std::max(frame.rows, std::min(board.rows, board.cols));
    frame.cols = std::max(frame.cols, std::min(board.cols, kAtlasColumns));
  }
  return frame;
}

std::string plot_atlas(const Atlas& atlas, Box frame, bool with_wide_boards) {
  require_plottable(frame);
  const Grid grid{frame, frame.cols <= 40 ? 22.0 : 14.0, {52, 46}};
  Svg svg;
  grid.number(svg);
  svg.text({(grid.origin.x + grid.end().x) / 2, 15}, "columns", {.size = 12});
  svg.text({14, (grid.origin.y + grid.end().y) / 2}, "rows", {.size = 12, .upright = true});

  std::size_t most = 2;
  std::map<int, int> last_width;
  for (const auto& [board, moves] : atlas) {
    if (frame.contains(board)) {
      draw_count(svg, grid.corner(board.rows, board.cols), grid.cell, moves.size());
      most = std::max(most, moves.size());
    } else if (board.rows <= frame.rows) {
      last_width[board.rows] = board.cols;
      if (with_wide_boards) most = std::max(most, moves.size());
    }
  }
  for (const auto& [row, width] : last_width) {
    svg.text({grid.end().x + 4, grid.centre(row, 1).y}, fmt::format("to {}", width),
             {.size = 10, .anchor = Anchor::Start, .colour = kFaint});
  }

  const double bottom = with_wide_boards && !last_width.empty()
                            ? draw_wide_boards(svg, grid, atlas, last_width)
                            : grid.end().y;
  Point key{grid.origin.x, bottom + kLegendLine};
  svg.text(key, "winning openings:", {.size = 12, .anchor = Anchor::Start});
  key.x += 116;
  for (std::size_t count = 1; count <= most; ++count, key.x += 66) {
    constexpr std::array<std::string_view, 4> kNames{"one", "two", "three", "more"};
    draw_count(svg, {key.x, key.y - 7}, 15, count);
    svg.text({key.x + 19, key.y}, kNames[std::min(count, kNames.size()) - 1],
             {.size = 12, .anchor = Anchor::Start});
  }
  return svg.document({std::max(key.x, grid.end().x + (last_width.empty() ? 14 : 62)), key.y + 18},
                      "The number of winning openings of Chomp boards within " + to_string(frame));
}

}  // namespace chomp::io
