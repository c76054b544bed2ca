// A round of Doble y Nada as the referee sees it, and the built-in players.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "io/big_int.hpp"

namespace chomp::doble {

struct Round {
  std::vector<BigInt> picks;  ///< By seat. 0 is a seat that is out of the game.
  BigInt winning_number;      ///< 0 if every seat is out.
  std::vector<int> winners;   ///< 1-based seats.
};

Round judge(std::vector<BigInt> picks);

/// A strategy. It picks a number, given the last round, which is null at the start. The same seed
/// and the same rounds give the same picks.
using Bot = std::function<BigInt(const Round* last)>;

std::vector<std::string> bot_names();

/// `name` is one of bot_names().
Bot make_bot(const std::string& name, std::uint64_t seed);

}  // namespace chomp::doble
