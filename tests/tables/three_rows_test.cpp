#include "library/tables/three_rows.hpp"
#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "library/tables/openings.hpp"
#include "library/tables/p_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

using Triples = std::vector<std::vector<int>>;

/// The P-positions of 3 x `width`, sorted, by the recurrence.
Triples by_recurrence(int width) {
  Triples all;
  for_each_third_row(
      width,
      [&](const ThirdRow& row) {
        for (int q = row.length; q <= width && (row.period > 0 || q <= row.start); ++q) {
          if (q + row.excess(q) <= width) all.push_back({q + row.excess(q), q, row.length});
        }
      },
      kResources);
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace

TEST_CASE("the recurrence agrees with the reference solver") {
  Triples expected;
  for (const Rank rank : textbook({3, 80}).p_positions()) {
    expected.push_back(textbook({3, 80}).numbering().position(rank));
  }
  CHECK(by_recurrence(80) == expected);
}

TEST_CASE("positions, openings and sequences agree with the sieve, across several bands") {
  constexpr int kWidth = 1300;
  const View solved = Workspace().solve_in_memory({3, kWidth});
  Triples expected;
  std::vector<std::uint64_t> equal_below;
  std::vector<std::uint64_t> equal_above[2];
  for_each_p_position(solved, {}, [&](std::span<const int> rows) {
    expected.emplace_back(rows.begin(), rows.end());
    if (rows[1] == rows[2] && rows[2] <= 500) {
      equal_below.resize(std::max<std::size_t>(equal_below.size(), rows[2] + 1));
      equal_below[rows[2]] = rows[0];
    }
    if (rows[0] == rows[1] && equal_above[0].size() <= 500) {
      equal_above[0].push_back(rows[0]);
      equal_above[1].push_back(rows[2]);
    }
  });
  CHECK((by_recurrence(kWidth) == expected));
  CHECK(three_row_sequence("A029900", 500, kResources) == equal_below);
  CHECK(three_row_sequence("A029901", 500, kResources) == equal_above[0]);
  CHECK(three_row_sequence("A029902", 500, kResources) == equal_above[1]);

  const Openings table = openings(solved, kResources);
  const auto counts = count_boards(solved, kResources);
  const auto moves = three_row_openings(kWidth, kResources);
  const auto terms = three_row_sequence("A029899", kWidth, kResources);
  for (int n = 1; n <= kWidth; ++n) {
    REQUIRE(moves[n] == table[{3, n}]);
    REQUIRE(terms[n] == counts[{3, n}]);
  }
}

TEST_CASE("a period starts as early as it can") {
  for_each_third_row(
      500,
      [](const ThirdRow& row) {
        if (row.period == 0 || row.start == row.length) return;
        REQUIRE(row.excess(row.start - 1) != row.excess(row.start - 1 + row.period));
      },
      kResources);
  CHECK_THROWS_AS(require_third_rows(kMaxThirdRow + 1, kResources), LimitError);
}

TEST_CASE("a sheet marks the positions that the reference solver wins by a shorter third row") {
  const Shape box(3, 60);
  const reference::Textbook& book = textbook(box);
  for (const int r : {0, 1, 2, 7, 12}) {
    const ThreeRowSheet sheet = three_row_sheet(r, kResources);
    for (int y = 0; y < std::ssize(sheet.won); ++y) {
      for (int z = r + y == 0 ? 1 : 0; z < std::ssize(sheet.won); ++z) {
        const std::vector<Bite> moves = book.winning_moves({r + y + z, r + y, r});
        CAPTURE(r, y, z);
        REQUIRE(std::ranges::binary_search(sheet.won[y], z) ==
                std::ranges::any_of(moves, [r](Bite bite) { return bite.col <= r; }));
        REQUIRE((y < std::ssize(sheet.p_positions) && sheet.p_positions[y] == z) == moves.empty());
      }
    }
  }
}
