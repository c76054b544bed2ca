#include "chomp/analysis/atlas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/analysis/lookup.hpp"
#include "chomp/solver/error.hpp"

namespace chomp {

std::vector<int> solved_widths(const Tables& tables) {
  std::vector<int> widths;
  for (const auto& table : tables) {
    Box held{table->rows(), widest_within(table->rows(), table->solved())};
    if (held == sieved_part({held.rows, held.rows})) held.cols = held.rows;
    const auto [rows, cols] = held.upright();
    if (rows > std::ssize(widths)) widths.resize(rows);
    for (int row = 0; row < rows; ++row) widths[row] = std::max(widths[row], cols);
  }
  return widths;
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

Atlas atlas_of(const Openings& table) {
  Atlas atlas;
  table.for_each([&](Box board, const std::vector<Bite>& moves) { atlas[board] = moves; });
  return atlas;
}

Atlas atlas_of(const std::vector<ListedOpening>& table) {
  Atlas atlas{{{1, 1}, {}}};
  for (const auto& [line, board, bite] : table) {
    if (!bite) continue;
    if (std::min(bite->row, bite->col) < 1 || *bite == Bite{1, 1} ||
        !board.contains({bite->row, bite->col})) {
      throw InputError(fmt::format("line {}: {} is not a move on {}; moves count from (1,1)", line,
                                   to_string(*bite), to_string(board)));
    }
    add_opening(atlas[board], *bite);
    add_opening(atlas[board.transposed()], bite->transposed());
  }
  return atlas;
}

}  // namespace chomp
