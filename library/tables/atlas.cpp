#include "library/tables/atlas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"
#include "library/answers/lookup.hpp"

namespace chomp {

std::vector<int> solved_widths(const Tables& tables) {
  Shape solved(0, 0);
  for (const auto& table : tables) solved = solved.united(View::boards_in(*table));
  return {solved.lengths().begin(), solved.lengths().begin() + solved.diagonal()};
}

Atlas atlas_of(const Tables& tables, int first_col, int last_col) {
  const std::vector<int> widths = solved_widths(tables);
  Lookup lookup(tables, 64 << 20U);
  Atlas atlas;
  for (int cols = first_col; cols <= last_col; ++cols) {
    for (int rows = 1; rows <= std::ssize(widths) && cols <= widths[rows - 1]; ++rows) {
      atlas[{rows, cols}] = lookup.winning_moves(Position::rectangle({rows, cols})).value();
    }
  }
  return atlas;
}

Atlas atlas_of(const std::vector<Listed>& listed) {
  Atlas atlas{{{1, 1}, {}}};
  for (const Listed& line : listed) {
    const Box board = std::get<Box>(line.subject);
    for (const Bite bite : line.moves.value_or(std::vector<Bite>{})) {
      if (std::min(bite.row, bite.col) < 1 || bite == Bite{1, 1} ||
          !board.contains({bite.row, bite.col})) {
        throw InputError(fmt::format("line {}: {} is not a move on {}; moves count from (1,1)",
                                     line.line, to_string(bite), to_string(board)));
      }
      for (const auto& [same_board, move] : View::equivalents(board, bite)) {
        add_opening(atlas[same_board], move);
      }
    }
  }
  return atlas;
}

}  // namespace chomp
