// The library within somebody else's program.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <future>
#include <latch>

#include "chomp/chomp.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/faulty_system.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

const std::vector<Bite> kOpenings{{4, 9}, {5, 6}};  // Of 8x10, from Winning Ways.

}  // namespace

TEST_CASE("it answers within the caller's parallel_for, and leaves the caller's settings alone") {
  constexpr auto kParallelism = tbb::global_control::max_allowed_parallelism;
  const std::size_t allowed = GENERATE(1, 8);
  const tbb::global_control control(kParallelism, allowed);
  std::atomic<int> reports = 0;
  std::atomic<int> faults = 0;
  const Monitor watch = [&](const Progress&) {
    ++reports;
    faults += tbb::global_control::active_value(kParallelism) == allowed ? 0 : 1;
  };
  const TempDir dir;
  const Solver shared(dir.path() / "none", {.threads = GENERATE(1, 2), .monitor = watch});
  tbb::parallel_for(0, 16, [&](int i) {
    const Solver own(dir.path() / std::to_string(i), {.threads = 1, .monitor = watch});
    faults += shared.query(Position::rectangle({8, 10})).winning_moves == kOpenings ? 0 : 1;
    faults += own.table({8, 10})[{8, 10}] == kOpenings ? 0 : 1;
    faults += own.grundy({Position({6, 1, 1, 1})}).at(0) == (5 ^ 3) ? 0 : 1;
  });
  CHECK(reports > 16);
  CHECK(faults == 0);
}

TEST_CASE("it works on the threads that it can get, or says that it can get none") {
  const TempDir dir;
  const Solver solver(dir.path(), {.threads = 8});
  FaultySystem system;
  system.threads_left = 0;
  CHECK(solver.grundy({Position({6, 1, 1, 1})}).at(0) == (5 ^ 3));
  CHECK_THROWS_WITH(solver.query(Position::rectangle({8, 10})), mentions("cannot start a thread"));
  system.threads_left = 3;  // Making the shard and writing it take one each.
  CHECK(solver.table({8, 10})[{8, 10}] == kOpenings);
}

TEST_CASE("a query is answered while another is under way") {
  const TempDir dir;
  std::latch started(1);
  std::latch answered(1);
  std::atomic<bool> is_first = true;
  const Monitor hold_first = [&](const Progress&) {
    if (!is_first.exchange(false)) return;
    started.count_down();
    answered.wait();
  };
  const Solver solver(dir.path(), {.threads = 1, .memory = 2UL << 30U, .monitor = hold_first});
  auto slow = std::async(std::launch::async, [&] {
    return solver.query(Position::rectangle({8, 10}));
  });
  started.wait();
  CHECK(solver.query(Position({4, 2, 2})).outcome == Outcome::P);
  answered.count_down();
  CHECK(slow.get().winning_moves == kOpenings);
}

TEST_CASE("a board outside a table is an error") {
  const Openings table = Solver("unused").table({8, 10}, {.stores = false});
  CHECK(table[{8, 10}] == kOpenings);
  for (const Box board : {Box{10, 8}, {0, 1}, {1, 11}}) CHECK_THROWS_AS(table[board], InputError);
}
