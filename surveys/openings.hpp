// The winning openings of every board within a solved shape.
#pragma once

#include <vector>

#include "solver/view/view.hpp"

namespace chomp {

/// One line of somebody's file of openings, as it was written.
struct ListedOpening {
  std::size_t line = 0;
  Box board;
  std::optional<Bite> bite;  ///< Nothing if the line only mentions the board.
};

/// Adds `bite` to sorted moves, unless it is there.
void add_opening(std::vector<Bite>& moves, Bite bite);

/// Boards that are narrower than `first_cols` in view.part() may be left empty.
Openings openings(const View& view, const Resources& resources, int first_cols = 1);

}  // namespace chomp
