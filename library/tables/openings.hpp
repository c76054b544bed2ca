// The winning openings of every board within a solved shape.
#pragma once

#include <vector>

#include "solver/view/view.hpp"

namespace chomp {

/// Adds `bite` to sorted moves, unless it is there.
void add_opening(std::vector<Bite>& moves, Bite bite);

/// Boards that are narrower than `first_cols` in view.part() may be left empty.
Openings openings(const View& view, const Resources& resources, int first_cols = 1);

}  // namespace chomp
