// The three-row positions with one third row, in the coordinates of Friedman and Landsberg,
// "Nonlinear dynamics in combinatorial games: renormalizing Chomp", Chaos 17 (2007).
#include <fmt/format.h>

#include <algorithm>

#include "io/plot/plot.hpp"
#include "io/plot/svg.hpp"

namespace chomp::io {

std::string plot_sheet(const ThreeRowSheet& sheet) {
  constexpr Point kCorner{62, 470};
  constexpr double kLength = 440;
  constexpr std::string_view kWon = "#b8b8b8";
  constexpr std::string_view kLost = "#a33000";
  const auto side = static_cast<int>(sheet.won.size());
  const double cell = kLength / side;
  const auto place = [&](double y, double z) {
    return Point{kCorner.x + cell * y, kCorner.y - cell * z};
  };

  Svg svg;
  for (int y = 0; y < side; ++y) {
    const std::vector<int>& won = sheet.won[y];
    for (auto first = won.begin(); first != won.end();) {
      auto last =
          std::adjacent_find(first, won.end(), [](int z, int next) { return next > z + 1; });
      if (last == won.end()) --last;
      svg.rectangle(place(y, *last + 1), {cell, cell * (*last + 1 - *first)}, kWon);
      first = last + 1;
    }
  }
  for (int y = 0; const int z : sheet.p_positions) {
    if (z < side) svg.circle(place(y + 0.5, z + 0.5), std::max(1.0, 0.4 * cell), kLost);
    ++y;
  }
  svg.rectangle(place(0, side), {kLength, kLength}, "none", "#222");
  for (int tick = 0; tick < side; tick += round_step(side / 10.0)) {
    svg.text({place(tick + 0.5, 0).x, kCorner.y + 13}, fmt::to_string(tick));
    svg.text({kCorner.x - 7, place(0, tick + 0.5).y}, fmt::to_string(tick),
             {.anchor = Anchor::End});
  }
  svg.text({kCorner.x + kLength / 2, kCorner.y + 34},
           fmt::format("y, the second row less the third row of {}", sheet.third_row),
           {.size = 12});
  svg.text({15, kCorner.y - kLength / 2}, "z, the first row less the second",
           {.size = 12, .upright = true});
  svg.circle({kCorner.x + 4, 15}, 3.5, kLost);
  svg.text({kCorner.x + 14, 15}, "P-position", {.anchor = Anchor::Start});
  svg.rectangle({kCorner.x + 100, 10}, {10, 10}, kWon);
  svg.text({kCorner.x + 116, 15}, "has a P child with a shorter third row",
           {.anchor = Anchor::Start});
  return svg.document({kCorner.x + kLength + 20, kCorner.y + 50},
                      fmt::format("Three-row Chomp with a third row of {}", sheet.third_row));
}

}  // namespace chomp::io
