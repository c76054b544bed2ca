#include "solver/cost/cost_model.hpp"

#include <algorithm>
#include <cmath>

#include "solver/sieve/tuning.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;

TEST_CASE("the estimated work only rises, so the progress never goes back") {
  for (const Box box : {Box{4, 3000}, {10, 42}, {23, 22}, {1, 50}}) {
    for (const std::uint64_t memory : {std::uint64_t{60} << 20U, std::uint64_t{16} << 30U}) {
      const Tuning tuning = tune(box, 2, memory);
      const Ranker ranker(box);
      double before = 0;
      for (int width = 1; width <= box.cols; ++width) {
        for (const Rank end : {ranker.size(box.rows, width) - 1, ranker.size(box.rows, width)}) {
          const double work = 1 - cost::share_left(box, {end, ranker.total()}, tuning.caches());
          CAPTURE(box.rows, memory, end);
          REQUIRE(work >= before);
          before = work;
        }
      }
    }
  }
}

TEST_CASE("the model's means equal a count over all positions") {
  constexpr std::size_t kAllLists = std::size_t{1} << 40U;
  for (const Shape& shape : {Shape(5, 9), Shape(Position({12, 7, 7, 3, 1}))}) {
    const Ranker ranker(shape);
    // The second row has a shadow up to the length 2. The first shares it, or has its own.
    const Rank positions = ranker.size(3, 2);
    const int own_reach = ranker.widest(4, positions);
    double shared = 0;
    double alone = 0;
    for (Rank rank = 0; rank < ranker.total(); ++rank) {
      const std::vector<int> rows = ranker.unrank(rank);
      // A shadow stands for keeping as many cells as its row had when it was made, or fewer.
      const int made = std::min(rows[1] - 1, 2);
      for (int row = 0; row < 2; ++row) {
        for (int kept = 0; kept < rows[row]; ++kept) {
          shared += kept > made ? 1 : 0;
          alone += kept > (row == 0 ? own_reach : made) ? 1 : 0;
        }
      }
    }
    const cost::Marking marking(shape, 2);
    const auto lists = [&](const cost::Bands& bands) {
      return marking.list_seconds({positions, kAllLists, bands}) / cost::kSecondsToMarkEntry *
             static_cast<double>(ranker.total());
    };
    CHECK(std::abs(lists({2}) - shared) < 1e-6);
    CHECK(std::abs(lists({1, 1}) - alone) < 1e-6);
  }
}

TEST_CASE("rows share a shadow where that spares lists or memory") {
  constexpr std::uint64_t kMemory = std::uint64_t{16} << 30U;
  CHECK(tune(Box{5, 700}, 2, kMemory).bands == cost::Bands{1, 1});
  CHECK(tune(Box{11, 68}, 2, kMemory).bands.at(0) > 1);
  CHECK(tune(Box{20, 19}, 2, kMemory).bands.at(1) > 1);
}

TEST_CASE("the settings stay within the memory") {
  test::Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Shape shape = random.shape(1e14);
    const std::uint64_t memory = std::uint64_t{random.between(90, 180) * 1U} << (20 + trial % 10);
    CAPTURE(shape.lengths(), memory);
    REQUIRE(tune(shape, 2, memory).peak_bytes() <= memory);
  }
}

TEST_CASE("there is room for the shadows of a band that ends early") {
  // Up to a second row of 291, only the first row is fixed. Its shadow then has size(4, 291) bits.
  const Tuning tuning = tune(Box{5, 700}, 2, std::uint64_t{500} << 20U);
  CHECK(tuning.shadow_bytes > std::min(tuning.shadow_positions, *box_size({4, 291})) / 8);
}
