// Grundy values. A position's value is the least number that none of its children has, and the
// poison alone has 0. So the P-positions are those of value 0.
#pragma once

#include <vector>

#include "chomp/monitor.hpp"
#include "solver/core/shape.hpp"

namespace chomp::grundy {

struct Cost {
  double seconds = 0;  ///< On one thread.
  double bytes = 0;    ///< On one thread. Infinite if the method cannot take the shape.
};

// Each method returns the values of `targets`, which fit `shape`. Its resources must be filled in,
// and the memory must cover its cost.

/// For any shape. The positions of value g are what the sieve lists when all positions of lower
/// value start out as won, so it takes a pass over the shape for each value.
std::vector<int> by_sieve(const Shape& shape, const std::vector<Position>& targets,
                          const Resources& resources);
Cost sieve_cost(const Shape& shape);

/// For up to three rows, where values run into the thousands. Shadows hold sets of values, so it
/// takes a single pass.
std::vector<int> by_sets(const Shape& shape, const std::vector<Position>& targets,
                         const Resources& resources);
Cost sets_cost(const Shape& shape);

}  // namespace chomp::grundy
