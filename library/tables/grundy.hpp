// Grundy values. The poison alone has the value 0.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/board_grid.hpp"
#include "chomp/monitor.hpp"

namespace chomp {

/// Seconds on one thread for all positions within `shape`. Throws LimitError, with the limit, if
/// they are out of reach.
double grundy_seconds(const Shape& shape, const Resources& resources);
/// Throws that error unless grundy_values() can take the position.
void require_grundy_value(const Position& position, const Resources& resources);

/// In the order of `positions`. They are computed together where that is quicker.
std::vector<int> grundy_values(const std::vector<Position>& positions, const Resources& resources);

/// The value of every board within `shape`.
BoardGrid<std::uint64_t> grundy_table(const Shape& shape, const Resources& resources);

}  // namespace chomp
