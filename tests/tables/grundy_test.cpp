#include "library/tables/grundy.hpp"
#include "chomp/error.hpp"
#include "solver/core/theorems.hpp"
#include "solver/grundy/grundy.hpp"
#include "solver/reference/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

/// The values of all positions of `box`, by number, from the definition.
std::vector<int> grundy_by_definition(Box box) {
  const reference::Numbering numbering(box.rows, box.cols);
  std::vector<int> values(numbering.count());
  for (std::uint64_t number = 1; number < values.size(); ++number) {
    std::vector<bool> seen(box.rows * box.cols + 1);
    reference::any_child(numbering.position(number), [&](const reference::Rows& child) {
      seen[values[numbering.number(child)]] = true;
      return false;
    });
    while (seen[values[number]]) ++values[number];
  }
  values.erase(values.begin());
  return values;
}

std::vector<Position> positions_of(Box box) {
  std::vector<Position> all;
  for_each_position(box, [&](const Position& position) { all.push_back(position); });
  return all;
}

}  // namespace

TEST_CASE("both methods give the values of the definition") {
  for (const Box box : {Box{1, 1}, Box{1, 600}, Box{2, 70}, Box{3, 37}, Box{4, 14}, Box{7, 7}}) {
    const std::vector<int> expected = grundy_by_definition(box);
    for_each_simd_target([&] {
      for (const int threads : {1, 3}) {
        CAPTURE(box.rows, box.cols, threads);
        const Resources resources{threads, 1U << 30U};
        REQUIRE(grundy::by_sieve(box, positions_of(box), resources) == expected);
        if (box.rows <= 3) REQUIRE(grundy::by_sets(box, positions_of(box), resources) == expected);
      }
    });
  }
}

TEST_CASE("positions of any shape are valued in their order, and boards either way round") {
  const std::vector<int> expected = grundy_by_definition({8, 5});
  CHECK(grundy_values(positions_of({8, 5}), kResources) == expected);
  grundy_table({8, 5}, kResources).for_each([&](Box board, std::uint64_t value) {
    reference::Rows rows(board.rows, board.cols);
    rows.resize(8);
    CHECK(static_cast<int>(value) == expected[reference::Numbering(8, 5).number(rows) - 1]);
  });
}

TEST_CASE("too large a request is refused") {
  CHECK_THROWS_AS(grundy_table({20, 20}, kResources), LimitError);
  CHECK_THROWS_AS(grundy_table({3, 100'000}, kResources), LimitError);
  CHECK_THROWS_WITH(grundy_table({3, 3000}, kResources), mentions("memory"));
}

TEST_CASE("the formula for two rows gives the values of the definition, and of the sets") {
  const Box small{2, 120};
  const std::vector<int> values = grundy_by_definition(small);
  for (auto value = values.begin(); const Position& position : positions_of(small)) {
    REQUIRE(grundy_value_by_theorem(position) == *value);
    REQUIRE(grundy_value_by_theorem(position.transposed()) == *value++);
  }
  const Box wide{2, 600};
  const std::vector<Position> positions = positions_of(wide);
  std::vector<int> by_formula;
  by_formula.reserve(positions.size());
  for (const Position& position : positions)
    by_formula.push_back(grundy_value_by_theorem(position).value());
  CHECK(by_formula == grundy::by_sets(wide, positions, kResources));
}
