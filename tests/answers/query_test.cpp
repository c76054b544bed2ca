#include "library/answers/workspace.hpp"
#include "solver/core/theorems.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("every position gets the reference solver's moves, from the right source") {
  const Box stored = GENERATE(Box{6, 6}, Box{4, 7});
  const TempDir dir;
  Workspace workspace(dir.path());
  workspace.solve(stored);
  for_each_position({7, 8}, [&](const Position& position) {
    CAPTURE(position.rows());
    const Answer answer = workspace.query(position);
    const std::vector<Bite> expected = textbook({7, 8}).winning_moves(position.rows());
    REQUIRE(answer.winning_moves == expected);
    REQUIRE(answer.outcome == (expected.empty() ? Outcome::P : Outcome::N));
    REQUIRE((answer.source == Source::Store) == stored.contains(position.bounds().upright()));
  });
}

TEST_CASE("the theorems agree with the reference solver") {
  int covered = 0;
  for_each_position({9, 9}, [&](const Position& position) {
    if (const auto moves = winning_moves_by_theorem(position)) {
      REQUIRE(*moves == textbook({9, 9}).winning_moves(position.rows()));
      ++covered;
    }
  });
  // 81 hooks, 36 more with two rows, 35 more with two columns, and 7 more squares.
  CHECK(covered == 81 + 36 + 35 + 7);
}

TEST_CASE("a large position is unknown, with the solve that would answer it") {
  Workspace workspace;
  const Answer answer = workspace.query(Position::rectangle({20, 21}));
  CHECK(answer.outcome == Outcome::Unknown);
  CHECK(answer.remedy.value().shape == Position::rectangle({20, 21}));
  CHECK(workspace.query(Position::rectangle({500, 500})).source == Source::Theorem);
}

TEST_CASE("opening the store again shows what an unfinished solve has added") {
  const TempDir dir;
  storage::Store store(dir.path());
  storage::StoreWriter writer(store);
  const auto table = writer.begin({5, 9});
  Workspace workspace(dir.path());
  extend(*table, 7, tuning_with(100));
  workspace.open(dir.path());
  CHECK(workspace.query(Position::rectangle({5, 7})).source == Source::Store);
}

TEST_CASE("a solved box stays readable when its store is removed") {
  const TempDir dir;
  const View view = Workspace(dir.path() / "store").solve({3, 4});
  std::filesystem::remove_all(dir.path() / "store");
  CHECK(p_ranks(*view.table()) == textbook({3, 4}).p_positions());
}
