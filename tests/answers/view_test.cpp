#include "library/answers/workspace.hpp"
#include "library/tables/openings.hpp"
#include "library/tables/p_positions.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("tallies, counts and openings do not depend on the table that a box is read from") {
  const Box source = GENERATE(Box{1, 1}, Box{2, 2}, Box{7, 7}, Box{6, 11}, Box{8, 9});
  const Tables tables{Workspace().solve_in_memory(source).table()};
  for (int rows = 1; rows <= 12; ++rows) {
    for (int cols = 1; cols <= 12; ++cols) {
      const Box box{rows, cols};
      CAPTURE(source.rows, source.cols, rows, cols);
      const auto solved = View::find(tables, box);
      REQUIRE(solved.has_value() == source.contains(box.upright()));
      if (!solved) continue;
      REQUIRE(solved->tally(kResources) == expected_tally(box));
      count_boards(*solved, kResources).for_each([](Box board, std::uint64_t count) {
        REQUIRE(count == textbook(board).p_positions().size());
      });
      openings(*solved, kResources).for_each([](Box board, const std::vector<Bite>& moves) {
        REQUIRE(moves == textbook(board).winning_moves(std::vector(board.rows, board.cols)));
      });
    }
  }
}

TEST_CASE("a covered box is not solved again, and a wider one solves only the rest") {
  const TempDir dir;
  double sieved = 0;
  const Resources resources{.monitor = [&](const Progress& progress) {
    if (progress.activity == "solving") sieved = progress.total;
  }};
  Workspace(dir.path(), resources).solve({6, 9});
  CHECK(std::exchange(sieved, 0) == 5005);
  for (const Box box : {Box{6, 9}, Box{9, 6}, Box{4, 7}, Box{6, 6}}) {
    CHECK(Workspace(dir.path(), resources).solve(box).tally(kResources) == expected_tally(box));
  }
  CHECK(sieved == 0);
  CHECK(Workspace(dir.path(), resources).solve({11, 6}).tally(kResources) ==
        expected_tally({6, 11}));
  CHECK(sieved == 12376 - 5005);
}

TEST_CASE("a box that was begun and left is not resumed once another covers it") {
  const TempDir dir;
  storage::Store store(dir.path());
  storage::StoreWriter(store).begin({4, 9});
  Workspace(dir.path()).solve({6, 9});
  CHECK(Workspace(dir.path()).solve({4, 9}).table()->rows() == 6);
}

TEST_CASE("a square widens, although its last column was never stored") {
  const TempDir dir;
  CHECK(Workspace(dir.path()).solve({7, 7}).tally(kResources) == expected_tally({7, 7}));
  CHECK(Workspace(dir.path()).solve({7, 9}).tally(kResources) == expected_tally({7, 9}));
  CHECK(Workspace(dir.path()).solve({7, 7}).tally(kResources) == expected_tally({7, 7}));
}
