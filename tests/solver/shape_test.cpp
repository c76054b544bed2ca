#include "solver/core/shape.hpp"

#include "solver/sieve/cpu/cpu_backend.hpp"
#include "solver/table/table_scan.hpp"
#include "solver/view/view.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

/// From pairs of a length and its number of rows.
Shape shape_of(std::initializer_list<std::pair<int, int>> runs) {
  std::vector<int> rows;
  for (const auto& [length, count] : runs) rows.insert(rows.end(), count, length);
  return Position(rows);
}

Shape staircase(int steps) {
  std::vector<int> rows;
  for (int length = steps; length > 0; --length) rows.push_back(length);
  return Position(rows);
}

}  // namespace

TEST_CASE("a shape's positions are counted exactly, and never overflow") {
  CHECK(shape_of({{30, 1}, {2, 1}, {1, 25}}).size() == 1 + 30 * 27 + 29 * 26);
  // A staircase of n steps has the Catalan number C(n + 1).
  CHECK(staircase(18).size() == Rank{1'767'263'190});
  CHECK(staircase(34).size() == Rank{3'116'285'494'907'301'262});
  CHECK_FALSE(staircase(35).size());  // It is between 2^63 and 2^64.
  CHECK_FALSE(staircase(36).size());
  CHECK_FALSE(staircase(kMaxSide).size());
  CHECK(staircase(kMaxSide).approximate_size() > 1e300);
  CHECK(shape_of({{kMaxSide, 1}, {1, kMaxSide - 1}}).size() == Rank{kMaxSide} * kMaxSide + 1);
  CHECK(to_string(shape_of({{30, 1}, {2, 2}, {1, 25}})) == "30,2,2,1^25");
  CHECK(to_string(staircase(kMaxSide)).size() < 1000);
}

TEST_CASE("the way round in which a shape is stored never changes, since digests depend on it") {
  // docs/store.md has the rule. Each of these has the smaller weight, or else the longer rows.
  for (const Shape& stored :
       {shape_of({{500, 3}, {1, 60}}), shape_of({{80, 3}, {2, 200}}), shape_of({{100, 3}, {3, 40}}),
        shape_of({{30, 1}, {2, 1}, {1, 25}}), shape_of({{3000, 2}, {60, 2}}), Shape(8, 10)}) {
    CHECK(View::as_stored(stored) == stored);
    CHECK(View::as_stored(stored.transposed()) == stored);
  }
}

TEST_CASE("ranks, widths and cursors within a shape agree with the reference numbering") {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const Shape shape = random.shape(1e7);
    CAPTURE(shape.lengths());
    const reference::Numbering numbering(shape.lengths());
    REQUIRE(shape.size() == numbering.count());
    REQUIRE(shape.transposed().size() == numbering.count());
    const Unranker unranker(shape);
    RankCursor cursor(unranker, {});
    for (Rank rank = 1; rank < numbering.count();
         rank += 1 + random.bits() % (1 + numbering.count() / 20)) {
      const std::vector<int> rows = numbering.position(rank);
      REQUIRE(unranker.ranker().rank(rows) == rank);
      REQUIRE(Ranker(shape.frame().cut_to(shape.cols() + 2)).unrank(rank) == rows);
      REQUIRE(shape.widest_within(rank) == rows[0] - 1);
      REQUIRE(cursor.seek(rank) == rank);
      REQUIRE(std::ranges::equal(cursor.rows(), rows));
      REQUIRE(Box{cursor.height(), cursor.width()} == Position(rows).bounds());
    }
  }
}

TEST_CASE("the sieve equals the reference solver on random shapes, with any settings") {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Shape shape = random.shape(trial % 3 == 0 ? 6e4 : 8e3);
    const auto some = [&](int min_bits, int max_bits) {
      return 1 + random.bits() % (Rank{1} << random.between(min_bits, max_bits));
    };
    MemoryTable table(shape);
    for (const int width : {random.between(0, shape.cols()), shape.cols()}) {
      Tuning tuning = tuning_with(*shape.size() / 300 + some(2, 16), random.between(1, 3));
      tuning.list_bytes = some(8, 24);
      tuning.shadow_bytes = some(10, 26);
      tuning.shadow_positions = some(0, 17) - 1;
      tuning.shadow_min_lists = random.between(0, 5);
      tuning.bands = random.bands();
      extend(table, width, tuning);
    }
    CAPTURE(trial, shape.lengths());
    REQUIRE(table.solved() == shape.size());
    REQUIRE(p_ranks(table) == textbook(shape).p_positions());
  }
}

TEST_CASE("so it does on arms that are longer than a leaf, on every SIMD target") {
  for (const Shape& shape :
       {shape_of({{3, 2}, {1, 600}}), shape_of({{4, 1}, {2, 70}, {1, 70}}),
        shape_of({{300, 1}, {150, 1}, {1, 1}}), shape_of({{90, 2}, {70, 1}}),
        shape_of({{5, 2}, {3, 33}}), shape_of({{4, 1}, {3, 4}, {2, 30}, {1, 50}}),
        shape_of({{3, 70}}), shape_of({{900, 1}, {3, 3}})}) {
    CAPTURE(shape.lengths());
    for_each_simd_target([&] {
      for (const Rank size : {3000, 1 << 20}) {
        MemoryTable table(shape);
        extend(table, shape.cols(), tuning_with(size));
        REQUIRE(p_ranks(table) == textbook(shape).p_positions());
      }
    });
  }
}
