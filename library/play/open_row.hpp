// The length of one row that makes a position P.
#pragma once

#include <functional>

#include "chomp/answer.hpp"

namespace chomp {

/// `query` answers what is quick. `insist` may take longer, and is asked at most once.
FilledRow fill_row(const Pattern& pattern, const std::function<Answer(const Position&)>& query,
                   const std::function<Answer(const Position&)>& insist);

}  // namespace chomp
