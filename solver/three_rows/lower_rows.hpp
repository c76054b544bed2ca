// The recurrence of three_rows.hpp, with any rows below the second. For lower rows s and a second
// row q, the first row of the P-position is the least p >= q that no bite in the second or a lower
// row leaves as that of another. There is none once some (j, j, s cut to j) with j < q is P.
#pragma once

#include "solver/core/ranks.hpp"
#include "solver/three_rows/three_rows.hpp"

namespace chomp::three_rows {

/// What the periods of all lower rows within `shape` take, on one thread.
double period_seconds(const Shape& shape);
double period_bytes(const Shape& shape);

/// The P-positions of all lower rows within the ranker's shape, by rank. Lower rows that have none
/// get no excesses. Throws LimitError if the periods outgrow the memory.
std::vector<ThirdRow> solve_lower_rows(const Ranker& ranker, const Resources& resources);

}  // namespace chomp::three_rows
