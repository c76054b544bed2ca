// The periods below two rows, for any lower rows. Each function throws LimitError at once if they
// are out of reach.
#pragma once

#include <functional>
#include <vector>

#include "chomp/monitor.hpp"
#include "chomp/tables.hpp"
#include "solver/core/shape.hpp"

namespace chomp {

/// Only throws.
void require_periods(const Shape& shape, const Resources& resources);

/// Visits all lower rows within `shape` in dictionary order, from none at all on.
void for_each_period(const Shape& shape, const Resources& resources,
                     const std::function<void(const Period&)>& visit);

/// In the order of `lower_rows`. Zeros at the end of one are dropped, and it may be empty.
std::vector<Period> periods_of(const std::vector<std::vector<int>>& lower_rows,
                               const Resources& resources);

}  // namespace chomp
