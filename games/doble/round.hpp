// A round of Doble y Nada. All players pick a positive integer at once. The highest wins, unless it
// is at least double the next lower one: then it is struck out and the test repeats. Equal picks
// count as one number, and the lowest wins if all above it are struck out.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "games/big_int.hpp"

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
