// Strategies for Doble y Nada. The same seed and the same rounds give the same picks.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "games/doble/round.hpp"

namespace chomp::doble {

/// Picks a number, given the last round, which is null at the start.
using Bot = std::function<BigInt(const Round* last)>;

std::vector<std::string> bot_names();

/// `name` is one of bot_names().
Bot make_bot(const std::string& name, std::uint64_t seed);

}  // namespace chomp::doble
