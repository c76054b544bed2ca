#include "solver/core/ranks.hpp"
#include "chomp/error.hpp"
#include "solver/table/table_scan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("ranks agree with the reference numbering, and every move lowers them") {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Box box{random.between(1, 20), random.between(1, 40)};
    const Ranker ranker(box);
    const std::vector<int> rows = random.rows(box);
    const Rank rank = ranker.rank(rows);
    REQUIRE(rank == reference::Numbering(box.rows, box.cols).number(rows));
    REQUIRE(rank == Ranker({box.rows, box.cols + 3}).rank(rows));
    REQUIRE(ranker.unrank(rank) == rows);
    const Position position(rows);
    for (const Bite bite : position.bites())
      REQUIRE(ranker.rank(position.after(bite).rows()) < rank);
    REQUIRE(position.transposed().transposed() == position);
  }
}

TEST_CASE("box sizes are binomial coefficients up to 63 bits") {
  CHECK(box_size({10, 42}) == Rank{15'820'024'220});
  CHECK(box_size({33, 33}) == Rank{7'219'428'434'016'265'740});
  CHECK_FALSE(box_size({33, 34}));
  CHECK_FALSE(box_size({kMaxSide, kMaxSide}));
  CHECK_THROWS_AS(Ranker({33, 34}), LimitError);
  CHECK(widest_within(10, 15'820'024'220) == 42);
  CHECK(widest_within(10, 15'820'024'219) == 41);
  CHECK(widest_within(3, 0) == -1);
}

TEST_CASE("a cursor unranks rising ranks, and skips only what is out of range") {
  Random random(2);
  for (const Box box : {Box{1, 900}, Box{2, 700}, Box{4, 90}, Box{12, 14}}) {
    const Ranker ranker(box);
    const reference::Numbering numbering(box.rows, box.cols);
    const std::vector<RowRange> ranges{{box.cols / 3, box.cols - 1}, {0, box.cols / 2}};
    const Unranker unranker(box);
    RankCursor cursor(unranker, ranges);
    Rank resume = 0;
    for (Rank rank = 1; rank < ranker.total(); rank += 1 + random.bits() % (ranker.total() / 900)) {
      const std::vector<int> rows = numbering.position(rank);
      if (rank >= resume) resume = cursor.seek(rank);
      if (rank < resume) {
        REQUIRE((rows[0] < ranges[0].min || rows[0] > ranges[0].max || rows[1] > ranges[1].max));
        continue;
      }
      REQUIRE(std::vector(cursor.rows().begin(), cursor.rows().end()) == rows);
      REQUIRE(Box{cursor.height(), cursor.width()} == Position(rows).bounds());
    }
  }
}
