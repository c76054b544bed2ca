// The options of the take-away game, for the commands that solve and play it.
#pragma once

#include "apps/cli/commands.hpp"
#include "games/takeaway/takeaway.hpp"

namespace chomp::cli {

/// N, --min and --max.
std::vector<Option> takeaway_options();
takeaway::Rules takeaway_rules(const Arguments& arguments);

}  // namespace chomp::cli
