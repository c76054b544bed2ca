// The column of each winning opening against the board's width, with a marker for its row.
#include <fmt/format.h>

#include <array>
#include <set>

#include "chomp/error.hpp"
#include "io/plot/plot.hpp"
#include "io/plot/svg.hpp"

namespace chomp::io {
namespace {

constexpr Point kOrigin{62, 380};
constexpr Point kSize{480, 350};

/// Five shapes, filled or hollow, in seven colours of Okabe and Ito's palette for colour blindness.
void draw_marker(Svg& svg, Point at, double r, int row) {
  constexpr std::array<std::string_view, 7> kColours{"#000000", "#0072b2", "#d55e00", "#009e73",
                                                     "#cc79a7", "#e69f00", "#56b4e9"};
  const std::string_view colour = kColours[(row - 1) % kColours.size()];
  const std::string_view fill = (row - 1) / 5 % 2 == 0 ? colour : "#fff";
  const auto [x, y] = at;
  const std::array<std::vector<Point>, 4> shapes{{
      {{x - r, y - r}, {x + r, y - r}, {x + r, y + r}, {x - r, y + r}},
      {{x, y - 1.2 * r}, {x + 1.2 * r, y + r}, {x - 1.2 * r, y + r}},
      {{x, y - 1.3 * r}, {x + 1.3 * r, y}, {x, y + 1.3 * r}, {x - 1.3 * r, y}},
      {{x, y + 1.2 * r}, {x + 1.2 * r, y - r}, {x - 1.2 * r, y - r}},
  }};
  const int shape = (row - 1) % 5;
  if (shape == 0) return svg.circle(at, r, fill, colour);
  svg.polygon(shapes[shape - 1], fill, colour);
}

}  // namespace

std::string plot_openings(const Atlas& atlas, Box frame) {
  require_plottable(frame);
  const auto past = atlas.upper_bound(frame);
  if (past == atlas.begin() || std::prev(past)->first.rows != frame.rows) {
    throw InputError(
        fmt::format("the table has no board of {} rows within {}", frame.rows, to_string(frame)));
  }
  frame = std::prev(past)->first;
  const auto place = [&](double width, double col) {
    return Point{kOrigin.x + kSize.x * width / frame.cols, kOrigin.y - kSize.y * col / frame.cols};
  };
  Svg svg;
  const int step = round_step(frame.cols / 10.0);
  for (int tick = 0; tick <= frame.cols; tick += step) {
    svg.line(place(tick, 0), place(tick, frame.cols), "#e6e6e6");
    svg.line(place(0, tick), place(frame.cols, tick), "#e6e6e6");
    svg.text({place(tick, 0).x, kOrigin.y + 13}, fmt::to_string(tick));
    svg.text({kOrigin.x - 7, place(0, tick).y}, fmt::to_string(tick), {.anchor = Anchor::End});
  }
  svg.line(kOrigin, place(frame.cols, frame.cols), "#bbb");
  svg.line(kOrigin, place(frame.cols, 0), "#222");
  svg.line(kOrigin, place(0, frame.cols), "#222");
  svg.text({kOrigin.x + kSize.x / 2, kOrigin.y + 34},
           fmt::format("n, the width of the {} × n board", frame.rows), {.size = 12});
  svg.text({15, kOrigin.y - kSize.y / 2}, "column of the winning opening",
           {.size = 12, .upright = true});

  const double radius = frame.cols <= 80 ? 2.6 : frame.cols <= 400 ? 1.3 : 0.5;
  std::set<int> rows;
  for (const auto& [board, moves] : atlas) {
    if (board.rows != frame.rows || board.cols > frame.cols) continue;
    for (const Bite bite : moves) {
      draw_marker(svg, place(board.cols, bite.col), radius, bite.row);
      rows.insert(bite.row);
    }
  }
  Point key{kOrigin.x + kSize.x + 26, kOrigin.y - kSize.y};
  for (const int row : rows) {
    draw_marker(svg, key, 3.2, row);
    svg.text({key.x + 11, key.y}, fmt::format("row {}", row), {.anchor = Anchor::Start});
    key.y += 16;
  }
  return svg.document({key.x + 64, std::max(key.y, kOrigin.y + 50)},
                      fmt::format("The winning openings of Chomp on {} × n, for n up to {}",
                                  frame.rows, frame.cols));
}

}  // namespace chomp::io
