#include "solver/cost/cost_model.hpp"

#include "solver/sieve/tuning.hpp"
#include "tests/support/catch.hpp"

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
