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

Openings openings(const View& view, const Resources& resources);

}  // namespace chomp
