// Grundy values. The poison alone has the value 0.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/board_grid.hpp"
#include "chomp/monitor.hpp"

namespace chomp {

/// Seconds on one thread for positions within `box`. Throws LimitError, with the limit, if they are
/// out of reach.
double grundy_seconds(Box box, const Resources& resources);

/// In the order of `positions`. Those of one height are computed together.
std::vector<int> grundy_values(const std::vector<Position>& positions, const Resources& resources);

/// The value of every board within `box`.
BoardGrid<std::uint64_t> grundy_table(Box box, const Resources& resources);

}  // namespace chomp
