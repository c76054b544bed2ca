// A round of Doble y Nada. All players pick a positive integer at once. The highest wins, unless it
// is at least double the next lower one: then it is struck out and the test repeats. Equal picks
// count as one number, and the lowest wins if all above it are struck out.
#pragma once

#include <vector>

#include "games/big_int.hpp"

namespace chomp::doble {

struct Round {
  std::vector<BigInt> picks;  ///< By seat. 0 is a seat that is out of the game.
  BigInt winning_number;      ///< 0 if every seat is out.
  std::vector<int> winners;   ///< 1-based seats.
};

Round judge(std::vector<BigInt> picks);

}  // namespace chomp::doble
