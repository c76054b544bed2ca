// Counting by the number of cells. Each function throws LimitError at once, with its estimate, if
// that many cells are out of reach.
#pragma once

#include <functional>

#include "chomp/monitor.hpp"
#include "chomp/tables.hpp"
#include "solver/cells/layers.hpp"

namespace chomp {

/// Only throws. `extra_bytes` are needed for each position of the last layer.
void require_cells(int cells, const Resources& resources, double extra_bytes = 0);

/// Calls `solve` for each number of cells from 1 on. It must call layers.solve_next() once, with
/// the resources that it gets, which report the progress of the whole.
void for_each_layer(int cells, const Resources& resources,
                    const std::function<void(int, cells::Layers&, const Resources&)>& solve);

/// Visits each number of cells from 1 on, as soon as it is counted.
void count_by_cells(int cells, const Resources& resources,
                    const std::function<void(const CellCount&)>& visit);

}  // namespace chomp
