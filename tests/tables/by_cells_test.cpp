#include "library/tables/by_cells.hpp"

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("a layer of several pieces has the reference solver's numbers of winning moves") {
  constexpr int kCells = 79;  // More than one piece.
  cells::Layers layers(kCells);
  for (int layer = 1; layer < kCells; ++layer) layers.solve_next(kResources);
  std::vector<std::uint8_t> moves(layers.partitions().count(kCells));
  layers.solve_next(kResources, [&](Rank first, std::span<const std::uint8_t> piece) {
    std::ranges::copy(piece, moves.begin() + static_cast<std::ptrdiff_t>(first));
  });

  Random random(17);
  for (int checked = 0; checked < 24;) {
    const Rank rank = random.bits() % moves.size();
    const Position position = layers.partitions().position(kCells, rank);
    if (Shape(position).approximate_size() > 3e5) continue;
    ++checked;
    REQUIRE(moves[rank] ==
            reference::Textbook(position.rows()).winning_moves(position.rows()).size());
  }
}
