#include "chomp/analysis/atlas.hpp"

#include "chomp/analysis/solve.hpp"
#include "chomp/tests/support/catch.hpp"
#include "chomp/tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("the atlas joins tables of any shape, and has the reference solver's openings") {
  const auto tall = std::make_shared<MemoryTable>(9);
  extend_in_memory(*tall, 4);
  const Tables tables{solve_in_memory({2, 12}).table, solve_in_memory({6, 6}).table, tall,
                      std::make_shared<MemoryTable>(11)};
  REQUIRE(solved_widths(tables) == std::vector{12, 12, 9, 9, 6, 6});

  const Atlas atlas = atlas_of(tables, 2, 10);
  CHECK(atlas.size() == 2 * 9 + 2 * 8 + 2 * 5);
  for (const auto& [board, moves] : atlas) {
    CHECK(moves == textbook({6, 10}).winning_moves(std::vector(board.rows, board.cols)));
  }
}
