// What can be proved of a position whose winning moves are not all known.
#pragma once

#include <functional>

#include "chomp/answer.hpp"

namespace chomp {

/// Fills in the known outcome, its reason and the known winning moves. `is_known_p` must be quick.
void add_what_is_known(const Position& position, bool uses_record,
                       const std::function<bool(const Position&)>& is_known_p, Advice& advice);

}  // namespace chomp
