#include "library/tables/atlas.hpp"

#include "library/answers/workspace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("the atlas joins tables of any shape, and has the reference solver's openings") {
  const auto tall = Workspace().sieve_afresh({9, 4});
  const Tables tables{Workspace().solve_in_memory({2, 12}).table(),
                      Workspace().solve_in_memory({6, 6}).table(), tall,
                      std::make_shared<MemoryTable>(Box{11, 11})};
  REQUIRE(solved_widths(tables) == std::vector{12, 12, 9, 9, 6, 6});

  const Atlas atlas = atlas_of(tables, 2, 10);
  CHECK(atlas.size() == 2 * 9 + 2 * 8 + 2 * 5);
  for (const auto& [board, moves] : atlas) {
    CHECK(moves == textbook({6, 10}).winning_moves(std::vector(board.rows, board.cols)));
  }
}
