#include "io/write/drawing.hpp"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>

namespace chomp::io {

std::string draw(const Position& position, const std::vector<Bite>& marked, bool colour) {
  constexpr Box kScreen{48, 48};
  if (!kScreen.contains(position.bounds())) return {};
  const auto paint = [colour](char symbol, fmt::terminal_color shade) {
    return fmt::format(colour ? fmt::fg(shade) | fmt::emphasis::bold : fmt::text_style{}, "{}",
                       symbol);
  };
  // A wide board has narrow cells, and a number over every fifth column only.
  const bool wide = position.width() > 25;
  const int step = wide ? 5 : 1;
  const std::string gap(wide ? 1 : 2, ' ');
  std::string text = "   ";
  for (int col = step; col <= position.width(); col += step) {
    text += fmt::format("{:>{}}", col, step * (gap.size() + 1));
  }
  for (int row = 1; row <= position.height(); ++row) {
    text += fmt::format("\n{:>3}", row);
    for (int col = 1; col <= position.length(row); ++col) {
      text += gap;
      if (row == 1 && col == 1) {
        text += paint('X', fmt::terminal_color::red);
      } else if (std::find(marked.begin(), marked.end(), Bite{row, col}) != marked.end()) {
        text += paint('*', fmt::terminal_color::green);
      } else {
        text += '#';
      }
    }
  }
  return text + '\n';
}

}  // namespace chomp::io
