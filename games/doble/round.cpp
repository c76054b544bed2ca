#include "games/doble/round.hpp"

#include <iterator>
#include <set>
#include <utility>

namespace chomp::doble {

Round judge(std::vector<BigInt> picks) {
  Round round{std::move(picks), 0, {}};
  std::set<BigInt, std::greater<>> numbers(round.picks.begin(), round.picks.end());
  numbers.erase(0);
  if (numbers.empty()) return round;
  auto best = numbers.begin();
  while (std::next(best) != numbers.end() && *best >= 2 * *std::next(best)) ++best;
  round.winning_number = *best;
  for (int seat = 1; seat <= std::ssize(round.picks); ++seat) {
    if (round.picks[seat - 1] == *best) round.winners.push_back(seat);
  }
  return round;
}

}  // namespace chomp::doble
