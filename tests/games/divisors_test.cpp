#include "chomp/error.hpp"
#include "io/read/game_notation.hpp"
#include "library/games/divisors/divisor_game.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

/// The winning moves among the divisors that are `left`, from the rules as Schuh gave them.
std::vector<int> brute_force(const std::vector<int>& left) {
  static std::map<std::vector<int>, std::vector<int>> known;
  if (const auto found = known.find(left); found != known.end()) return found->second;
  std::vector<int> winning;
  for (const int named : left) {
    std::vector<int> rest = left;
    std::erase_if(rest, [named](int divisor) { return divisor % named == 0; });
    if (named > 1 && brute_force(rest).empty()) winning.push_back(named);
  }
  return known[left] = winning;
}

divisors::Factors factors_of(const char* text) {
  return divisors::factorize(io::parse_product(text));
}

}  // namespace

TEST_CASE("random games of up to four primes agree with brute force") {
  Random random(9);
  Workspace workspace;
  for (const int number : {1, 2, 64, 144, 30, 210, 360, 420, 900, 2592, 1001}) {
    for (int trial = 0; trial < 5; ++trial) {
      divisors::DivisorGame game(divisors::factorize({{number, 1}}));
      std::vector<int> left;
      for (int divisor = 1; divisor <= number; ++divisor) {
        if (number % divisor == 0) left.push_back(divisor);
      }
      while (true) {
        CAPTURE(number, left);
        const std::vector<int> expected = brute_force(left);
        REQUIRE(winning_divisors(workspace, game) ==
                std::vector<BigInt>(expected.begin(), expected.end()));
        if (left.size() == 1) break;
        const int named = left[random.between(1, static_cast<int>(left.size()) - 1)];
        game.name(named);
        std::erase_if(left, [named](int divisor) { return divisor % named == 0; });
      }
    }
  }
}

TEST_CASE("the search agrees with the reference solver on flat boards, past 128 cells too") {
  for (const Box box : {Box{8, 10}, Box{3, 50}}) {
    std::vector<divisors::Cell> expected;
    for (const Bite bite : textbook(box).winning_moves(std::vector(box.rows, box.cols))) {
      expected.push_back({bite.row, bite.col});
    }
    CHECK(divisors::search_cuboid({{box.rows, box.cols}}) == expected);
  }
}

TEST_CASE("numbers are factored however they are written") {
  CHECK(factors_of("6^2 * 010") == divisors::Factors{{2, 3}, {3, 2}, {5, 1}});
  // 2^64 + 1 (Landry, 1880), the square of 2^31 - 1, and the prime 2^127 - 1.
  CHECK(factors_of("18446744073709551617") == divisors::Factors{{274177, 1}, {67280421310721, 1}});
  CHECK(factors_of("4611686014132420609") == divisors::Factors{{2147483647, 2}});
  CHECK(factors_of("170141183460469231731687303715884105727").size() == 1);
  CHECK_THROWS_AS(factors_of("2^2000000000"), LimitError);
  for (const char* text : {"", "0", "-4", "2^", "2*", "2^3^4", "1e5"}) {
    CHECK_THROWS_AS(factors_of(text), InputError);
  }
}

TEST_CASE("illegal moves and large cuboids are refused") {
  divisors::DivisorGame game(factors_of("144"));
  game.name(12);
  CHECK_THROWS_WITH(game.name(36), mentions("multiple of 12"));
  CHECK_THROWS_WITH(game.name(32), mentions("not a divisor"));
  CHECK_THROWS_AS(game.name(1), InputError);
  Workspace workspace;
  for (const std::vector<int>& sides :
       {std::vector{6, 6, 6}, std::vector(7, 2), {900, 900, 900}, {30, 31}}) {
    CHECK_THROWS_AS(divisors::winning_bites(workspace, {sides}), LimitError);
  }
}
