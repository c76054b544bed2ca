// The winning openings of every board within a solved box.
#pragma once

#include <vector>

#include "chomp/analysis/board_grid.hpp"
#include "chomp/analysis/solved_box.hpp"
#include "chomp/solver/monitor.hpp"

namespace chomp {

/// Each board's winning first moves, sorted.
using Openings = BoardGrid<std::vector<Bite>>;

/// Adds `bite` to sorted moves, unless it is there.
void add_opening(std::vector<Bite>& moves, Bite bite);

Openings openings(const SolvedBox& solved, const Resources& resources = {});

}  // namespace chomp
