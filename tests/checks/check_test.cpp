#include "library/checks/check.hpp"
#include "chomp/chomp.hpp"
#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

constexpr Box kForgedBox{5, 7};

/// Collects the faults that checks report.
struct Faults {
  std::string text;
  const CheckReport report = [this](const CheckResult& result) {
    if (!result.passed) text += result.detail;
  };
};

std::vector<Rank> toggled(Rank rank) {
  std::vector<Rank> ranks = textbook(kForgedBox).p_positions();
  if (std::erase(ranks, rank) == 0)
    ranks.insert(std::lower_bound(ranks.begin(), ranks.end(), rank), rank);
  return ranks;
}

}  // namespace

TEST_CASE("a true store passes every check") {
  const TempDir dir;
  for (const Box box : {Box{1, 1}, Box{2, 40}, Box{7, 7}, Box{6, 8}, Box{6, 11}})
    Workspace(dir.path()).solve(box);
  int results = 0;
  const CheckReport report = [&](const CheckResult& result) {
    CHECK(result.passed);
    ++results;
  };
  check_bytes(Workspace(dir.path()), report);
  check_samples(Workspace(dir.path()), 100, 1, report);
  check_all(Workspace(dir.path()), report);
  report(check_position(Workspace(dir.path()), Position::rectangle({7, 7})));
  report(check_position(Workspace(dir.path()), Position::rectangle({11, 6})));
  report(check_transposed(Workspace(dir.path()), {2, 40}));
  report(check_transposed(Workspace(dir.path()), {6, 11}));
  CHECK(results == 9 + 3 + 3 + 4);
  CHECK_THROWS_AS(check_position(Workspace(dir.path()), Position::rectangle({7, 8})), LimitError);
}

TEST_CASE("a P-position removed or added is found, even if the digest was forged to match") {
  const std::vector<Rank> truth = textbook(kForgedBox).p_positions();
  const std::vector<Rank> faults{truth.front(), truth[20], truth.back(), truth[20] + 1, 791};
  const Rank rank = faults[GENERATE(range(0, 5))];
  const Position position(textbook(kForgedBox).numbering().position(rank));
  const TempDir dir;
  forge(dir.path() / "honest", kForgedBox, toggled(rank), truth);
  forge(dir.path() / "forged", kForgedBox, toggled(rank));

  Faults honest;
  check_bytes(Workspace(dir.path() / "honest"), honest.report);
  CHECK_THAT(honest.text, mentions("were recorded"));
  Faults bytes;
  check_bytes(Workspace(dir.path() / "forged"), bytes.report);
  CHECK(bytes.text.empty());
  Faults full;
  check_all(Workspace(dir.path() / "forged"), full.report);
  CHECK(full.text.starts_with(to_string(position) + " is stored as"));
  Faults samples;
  check_samples(Workspace(dir.path() / "forged"), 5000, 1, samples.report);
  CHECK_THAT(samples.text, mentions("is stored as"));
  CHECK_FALSE(check_position(Workspace(dir.path() / "forged"), position).passed);
  CHECK_FALSE(check_transposed(Workspace(dir.path() / "forged"), kForgedBox).passed);
  CHECK_THROWS_AS(Workspace(dir.path() / "forged").query(position), StoreError);
}

TEST_CASE("a gap between blocks is an error, and not a run of N-positions") {
  MemoryTable table({3, 1});
  table.append(encode_blocks({0, 10}, 0, {}).at(0));
  table.append(encode_blocks({20, 30}, 20, {}).at(0));
  CHECK_THROWS_WITH(table.block_at(15), mentions("no block holds rank 15"));
  CHECK_THROWS_AS(p_ranks(table), StoreError);
}

TEST_CASE("stores that disagree on a value are not copied into each other") {
  const TempDir forged;
  std::vector<Rank> ranks = textbook(kForgedBox).p_positions();
  ranks.erase(ranks.begin() + 1);  // That is 2,1, which every table below has.
  forge(forged.path(), kForgedBox, ranks);
  for (const Shape& own : {Shape(kForgedBox), Shape(3, 20), Shape(Position({9, 4, 1}))}) {
    const TempDir dir;
    const Solver solver(dir.path(), kResources);
    solver.solve(own);
    const auto before = snapshot(dir.path());
    CHECK_THROWS_WITH(solver.copy(forged.path()), mentions("disagree"));
    CHECK(snapshot(dir.path()) == before);
  }
}
