#include "apps/cli/doble/round.hpp"

#include <iterator>
#include <map>
#include <random>
#include <utility>

#include "chomp/games.hpp"

namespace chomp::doble {
namespace {

/// A pick from the last winning number and 64 random bits.
using Strategy = BigInt (*)(const BigInt& winner, std::uint64_t bits);

const std::map<std::string, Strategy>& strategies() {
  static const std::map<std::string, Strategy> all{
      {"random", [](const BigInt&, std::uint64_t bits) { return BigInt(1 + bits % 100); }},
      // 1, 2 and 5 beat each other in a cycle.
      {"low", [](const BigInt&, std::uint64_t bits) { return BigInt(1 + bits % 5); }},
      {"climb", [](const BigInt& winner, std::uint64_t bits) { return winner + 1 + bits % 3; }},
      {"undercut",
       [](const BigInt& winner, std::uint64_t bits) {
         return winner < 6 ? winner + 1 : winner / 2 - bits % 3;
       }},
  };
  return all;
}

}  // namespace

Round judge(std::vector<BigInt> picks) {
  Round round{std::move(picks), 0, {}};
  std::vector<int> seats;
  std::vector<std::string> numbers;
  for (int seat = 1; seat <= std::ssize(round.picks); ++seat) {
    if (round.picks[seat - 1] == 0) continue;
    seats.push_back(seat);
    numbers.push_back(round.picks[seat - 1].str());
  }
  for (const int winner : winners(numbers)) round.winners.push_back(seats[winner - 1]);
  if (!round.winners.empty()) round.winning_number = round.picks[round.winners.front() - 1];
  return round;
}

std::vector<std::string> bot_names() {
  std::vector<std::string> names;
  for (const auto& [name, strategy] : strategies()) names.push_back(name);
  return names;
}

Bot make_bot(const std::string& name, std::uint64_t seed) {
  return [strategy = strategies().at(name),
          random = std::mt19937_64(seed)](const Round* last) mutable {
    return strategy(last != nullptr ? last->winning_number : BigInt(10), random());
  };
}

}  // namespace chomp::doble
