#include "apps/cli/doble/round.hpp"
#include "chomp/error.hpp"
#include "io/read/game_notation.hpp"
#include "library/games/takeaway/takeaway.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

using takeaway::Takes;
using takeaway::winning_takes;

TEST_CASE("the take-away formula holds at the ends of 64 bits") {
  constexpr std::uint64_t kMax = UINT64_MAX;
  CHECK(winning_takes(20, {1, 3}) == Takes{3, 3});
  CHECK_FALSE(winning_takes(21, {1, 3}));
  CHECK(winning_takes(kMax, {1, 3}) == Takes{2, 2});
  CHECK(winning_takes(kMax, {1, kMax}) == Takes{kMax - 1, kMax - 1});
  CHECK(winning_takes(kMax, {5, kMax - 1}) == Takes{kMax - 5, kMax - 1});
  CHECK_FALSE(winning_takes(kMax, {kMax, kMax}));
  CHECK_THROWS_AS(winning_takes(0, {1, 3}), InputError);
  CHECK_THROWS_AS(winning_takes(5, {4, 3}), InputError);
}

TEST_CASE("a round of Doble y Nada") {
  CHECK(doble::judge({8, 10, 20, 1000}).winning_number == 10);
  CHECK(doble::judge({8, 15}).winners == std::vector{2});
  CHECK(doble::judge({1, 2, 4}).winners == std::vector{1});
  CHECK(doble::judge({20, 3, 20}).winners == std::vector{2});
  CHECK(doble::judge({7, 0, 7}).winners == std::vector{1, 3});
  CHECK(doble::judge({0, 0}).winners.empty());
  const BigInt huge = BigInt(1) << 300U;
  CHECK(doble::judge({huge, 2 * huge - 1, 4 * huge - 2}).winners == std::vector{2});
}

TEST_CASE("the winner is the highest pick that is the lowest or has a neighbour above its half") {
  Random random(10);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<int> picks(random.between(1, 6));
    for (int& pick : picks) pick = random.between(1, 1 << random.between(1, 7));
    int expected = *std::min_element(picks.begin(), picks.end());
    for (const int pick : picks) {
      for (const int other : picks) {
        if (other < pick && pick < 2 * other) expected = std::max(expected, pick);
      }
    }
    REQUIRE(doble::judge({picks.begin(), picks.end()}).winning_number == expected);
  }
}

TEST_CASE("a command is split into words, and nothing in it is expanded") {
  CHECK(io::split_command(R"(a  "b 'c'" d\ e '' $HOME;* "\"\n")") ==
        std::vector<std::string>{"a", "b 'c'", "d e", "", "$HOME;*", "\"\\n"});
  CHECK_THROWS_AS(io::split_command("a 'b"), InputError);
  CHECK_THROWS_AS(io::split_command(" "), InputError);
}
