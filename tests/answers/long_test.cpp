// The methods for long positions, against the reference solver and against the sieve.
#include "chomp/chomp.hpp"
#include "library/answers/record.hpp"
#include "library/answers/workspace.hpp"
#include "solver/arms/arms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

Position with_top(std::vector<int> top, const std::vector<int>& rest, int ones = 0) {
  top.insert(top.end(), rest.begin(), rest.end());
  std::erase(top, 0);
  top.insert(top.end(), ones, 1);
  return Position(top);
}

std::vector<Bite> by_arms(const Position& position) {
  return arms::winning_moves(position, 60, kResources).value();
}

/// The moves that the sieve finds for the positions within a shape.
Lookup sieved(const Shape& shape) {
  return {{Workspace(kResources).sieve_afresh(shape)}, 1U << 24U};
}

}  // namespace

TEST_CASE("each method for long positions gives the reference solver's moves on small ones") {
  const Shape shape = GENERATE(Shape(6, 8), Shape(3, 24), Shape(Position({25, 4, 3, 2, 1, 1})));
  three_rows::LongRows keeping(1e8);
  three_rows::LongRows forgetting(0);
  int count = 0;
  for_each_position(shape, [&](const Position& position) {
    CAPTURE(position.rows());
    const std::vector<Bite> expected = textbook(shape).winning_moves(position.rows());
    REQUIRE(textbook(shape).winning_moves(shortened(position).rows()) == expected);
    if (!position.is_hook()) REQUIRE(by_arms(position) == expected);
    if (position.height() < 3) return;
    REQUIRE(keeping.winning_moves(position, kResources) == expected);
    if (++count % 37 == 0) REQUIRE(forgetting.winning_moves(position, kResources) == expected);
  });
}

TEST_CASE("two long rows have the sieve's moves, far past the start of their periods") {
  const Shape shape = GENERATE(Shape(3, 400), Shape(with_top({200, 200}, {7, 6, 4, 3})));
  Lookup truth = sieved(shape);
  three_rows::LongRows rows(1e8);
  Random random(28);
  int p_positions = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::vector<int> lengths{0, random.between(1, shape.cols())};
    for (int row = 3; row <= shape.rows(); ++row) {
      lengths.push_back(
          random.between(row == 3 ? 1 : 0, std::min(lengths.back(), shape.length(row))));
    }
    lengths[0] = std::min(shape.cols(), lengths[1] + random.between(0, lengths[2] + 2));
    const Position position(lengths);
    CAPTURE(lengths);
    const std::vector<Bite> expected = truth.winning_moves(position).value();
    REQUIRE(rows.winning_moves(position, kResources) == expected);
    p_positions += expected.empty() ? 1 : 0;
  }
  CHECK(p_positions > 3);
}

TEST_CASE("two long arms have the sieve's moves, far past the start of their periods") {
  Lookup truth = sieved(with_top({400}, {6, 5, 4, 3}, 390));
  Random random(29);
  int p_positions = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<int> rest{random.between(2, 6)};
    for (const int most : {5, 4, 3}) rest.push_back(random.between(1, std::min(most, rest.back())));
    const int ones = random.between(0, 380);
    const int first = trial % 4 == 0 ? random.between(6, 400) : ones + random.between(0, 10);
    const Position position = with_top({std::max(6, first)}, rest, ones);
    CAPTURE(first, rest, ones);
    const std::vector<Bite> expected = truth.winning_moves(position).value();
    REQUIRE(by_arms(position) == expected);
    p_positions += expected.empty() ? 1 : 0;
  }
  CHECK(p_positions > 3);
}

TEST_CASE("no period of the arms is used before it has repeated") {
  const Position position = with_top({9000}, {6, 5, 4}, 8000);
  CHECK_FALSE(arms::winning_moves(position, 1e-5, kResources));
  CHECK(arms::winning_moves(position, 0.9 * arms::cost_of(position).most_seconds, kResources));
}

TEST_CASE("a long row has the sieve's moves on both sides of the length at which it is cut") {
  Random random(30);
  Workspace workspace(kResources);
  for (int trial = 0; trial < 20; ++trial) {
    const std::vector<int> rest = random.rows({5, 9});
    const auto useful = static_cast<int>(longest_useful_row(with_top({9}, rest)));
    Lookup truth = sieved(with_top({useful + 30}, rest));
    for (const int first : {useful - 1, useful, useful + 1, useful + 30}) {
      const Position position = with_top({first}, rest);
      const std::vector<Bite> expected = truth.winning_moves(position).value();
      CAPTURE(first, rest);
      REQUIRE(workspace.query(position).winning_moves == expected);
      if (first < useful) continue;
      const Position longest = with_top({kMaxSide}, rest);
      REQUIRE(workspace.answer_long(position.transposed()).value().winning_moves ==
              transposed(expected));
      if (first == useful && trial < 3) REQUIRE(workspace.query(longest).winning_moves == expected);
    }
  }
}

TEST_CASE("an open row gets the one length that makes the position P, or is proved to have none") {
  // Each of the at most 15 bites of the lower rows rules out one length of the first.
  const Box box{4, 21};
  const Solver solver("no store", kResources);
  for_each_position({4, 5}, [&](const Position& position) {
    for (int row = 1; row <= std::min(box.rows, position.height() + 1); ++row) {
      std::vector<int> rows = position.rows();
      rows.resize(box.rows);
      const Pattern pattern{{rows.begin(), rows.begin() + row - 1},
                            {rows.begin() + row, rows.end()}};
      std::optional<Position> expected;
      for (int& length = rows[row - 1] = std::max(row == 1 ? 1 : 0, position.length(row + 1));
           length <= (row == 1 ? box.cols : rows[row - 2]); ++length) {
        if (textbook(box).winning_moves(rows).empty()) expected = Position(rows);
      }
      const Answer found = solver.fill_row(pattern).answer;
      CAPTURE(to_string(pattern));
      REQUIRE(found.outcome == (expected ? Outcome::P : Outcome::N));
      if (expected) REQUIRE(found.position == *expected);
    }
  });
}

TEST_CASE("every reply to a recorded opening is known to be N, and no P-position is") {
  const Position opened =
      Position::rectangle({11, 64}).after(recorded_openings()[{11, 64}].front());
  Random random(31);
  for (int trial = 0; trial < 12; ++trial) {
    const Position reply = opened.after({random.between(1, 11), random.between(25, 30)});
    CHECK(why_record_says_n(reply));
    CHECK(why_record_says_n(reply.transposed()));
  }
  for_each_position({6, 9}, [&](const Position& position) {
    if (!textbook({6, 9}).winning_moves(position.rows()).empty()) return;
    REQUIRE_FALSE(why_record_says_n(position));
  });
}
