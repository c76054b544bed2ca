#include "chomp/error.hpp"
#include "solver/dense/leaves.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

void require_textbook_result(Box box, const Tuning& tuning) {
  CAPTURE(box.rows, box.cols, tuning.segment_size, tuning.threads);
  MemoryTable table(box);
  extend(table, box.cols, tuning);
  REQUIRE(table.solved() == textbook(box).numbering().count());
  REQUIRE(p_ranks(table) == textbook(box).p_positions());
}

constexpr Box kNarrowAndTall[] = {{1, 3000}, {2, 300}, {3, 100}, {4, 48},  {5, 24},
                                  {24, 5},   {40, 3},  {60, 2},  {120, 2}, {60, 1}};

}  // namespace

TEST_CASE("the reference solver gives the published results") {
  // Winning Ways, volume 3, and DomTheDeveloper/ProofPlaygrond.
  CHECK(textbook({8, 10}).winning_moves(std::vector(8, 10)) == std::vector<Bite>{{4, 9}, {5, 6}});
  CHECK(textbook({6, 13}).p_positions().size() == 895);
}

TEST_CASE("the sieve equals the reference solver on all boxes up to 10x10") {
  for (int rows = 1; rows <= 10; ++rows) {
    for (int cols = 1; cols <= 10; ++cols) {
      for (const Rank size : {1, 7, 100, 3000, 1 << 20}) {
        if (box_size({rows, cols}) > 4000 * size) continue;
        require_textbook_result({rows, cols}, tuning_with(size));
      }
    }
  }
}

TEST_CASE("the sieve equals the reference solver on narrow and tall boxes, on every SIMD target") {
  for_each_simd_target([] {
    for (const Box box : kNarrowAndTall) {
      for (const Rank size : {500, 1 << 20}) require_textbook_result(box, tuning_with(size));
    }
    require_textbook_result({10, 10}, tuning_with(1 << 20));
  });
}

TEST_CASE("waves equal the reference solver, on every SIMD target") {
  // They have later leaves of two rows, many layers, equal layers, and rows that end at a bound.
  const Shape shapes[] = {{5, 36},
                          {6, 20},
                          {8, 14},
                          {13, 8},
                          Position({50, 50, 50, 45, 12}),
                          Position({22, 20, 17, 14, 11, 8, 6, 3})};
  for_each_simd_target([&] {
    for (const Shape& shape : shapes) {
      int waves = 0;
      for (const Rank size : {7000, 90'000}) {
        CAPTURE(shape.lengths(), size);
        const Ranker ranker(shape);
        const Leaves leaves(ranker, size);
        for (int rows = 3; rows < shape.rows(); ++rows) {
          for (int width = 1; width <= ranker.widest(rows, size); ++width) {
            if (leaves.wave_for(rows, ranker.size(rows, width)) != nullptr) ++waves;
          }
        }
        MemoryTable table(shape);
        extend(table, shape.cols(), tuning_with(size));
        REQUIRE(p_ranks(table) == textbook(shape).p_positions());
      }
      REQUIRE(waves > 0);
    }
  });
}

TEST_CASE("threads, segments, caches, shadows and widening do not change the result") {
  Random random(6);
  for (int trial = 0; trial < 150; ++trial) {
    const Box shapes[] = {{8, 9}, {2, 150}, {3, 45}, {4, 24}, {6, 12}, {14, 5}};
    const Box box = shapes[trial % 6];
    const auto some = [&](int min_bits, int max_bits) {
      return 1 + random.bits() % (Rank{1} << random.between(min_bits, max_bits));
    };
    MemoryTable table(box);
    for (const int width : {random.between(0, box.cols), box.cols}) {
      Tuning tuning = tuning_with(8 + some(2, 12), random.between(1, 5));
      tuning.window = 16 + some(0, 10);
      tuning.list_bytes = some(8, 24);
      tuning.unsaved_bytes = some(12, 24);
      tuning.shadow_bytes = some(10, 26);
      tuning.shadow_positions = some(0, 17) - 1;
      tuning.shadow_min_lists = random.between(0, 5);
      tuning.bands = random.bands();
      extend(table, width, tuning);
    }
    CAPTURE(trial);
    REQUIRE(p_ranks(table) == textbook(box).p_positions());
  }
}

TEST_CASE("a lone worker may fall idle after every segment") {
  Tuning tuning = tuning_with(20, 1);
  tuning.window = 1;
  for (int trial = 0; trial < 20; ++trial) require_textbook_result({5, 6}, tuning);
}

TEST_CASE("a stopped run keeps its work, and resumes with other segments") {
  const Box box{9, 10};
  MemoryTable table(box);
  int stops = 0;
  for (Rank size = 50; table.solved() < box_size(box); size += 37, ++stops) {
    Tuning tuning = tuning_with(size);
    tuning.window = 32;
    const Rank before = table.solved();
    CHECK_THROWS_AS(extend(table, box.cols, tuning,
                           [](const Progress& progress) {
                             if (progress.done > 0) throw Interrupted("stop");
                           }),
                    Interrupted);
    REQUIRE(table.solved() > before);
  }
  CHECK(stops > 5);
  CHECK(p_ranks(table) == textbook(box).p_positions());
}
