#include "library/cluster/joint_solve.hpp"

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "library/cluster/node_crew.hpp"
#include "solver/cluster/cluster_backend.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/thread_cluster.hpp"

using namespace chomp;
using namespace chomp::cluster;
using namespace chomp::test;

TEST_CASE("nodes with any tuning store the reference solver's table, however far each had come") {
  namespace fs = std::filesystem;
  Random random(7);
  for (int trial = 0; trial < 32; ++trial) {
    const Box shapes[] = {{7, 8}, {2, 60}, {3, 24}, {5, 11}};
    const Box box = shapes[trial % 4];
    const int nodes = random.between(1, 4);
    const int stripe_bits = random.between(5, 11);
    const TempDir dir;
    const auto sieve = [&](int width) {
      std::vector<Tuning> tunings;
      while (std::ssize(tunings) < nodes) {
        Tuning& tuning =
            tunings.emplace_back(tuning_with(random.between(60, 600), random.between(1, 3)));
        tuning.window = random.between(1, 40);
        tuning.list_bytes = 1U << random.between(0, 18);
        tuning.unsaved_bytes = 1U << random.between(10, 14);
        tuning.shadow_bytes = 1U << random.between(9, 20);
        tuning.shadow_positions = (1U << random.between(0, 12)) - 1;
        tuning.bands = random.bands();
        tuning.shadow_look_back = random.between(1, 8);
      }
      ThreadCluster(nodes).run([&](cluster::Network& network) {
        const NodeCrew crew(network);
        storage::Store store = storage::Store::unread(dir.path());
        storage::StoreWriter writer(store, crew.new_layout(stripe_bits), {}, crew);
        Tuning tuning = tunings[network.node()];
        tuning.layout = writer.layout();
        const auto read = [&](Span span) { return writer.read(box.rows, span); };
        cluster::extend(*writer.begin(box), read, width, tuning, network);
      });
    };

    // One shard falls behind the others, as when a job is killed between its nodes' commits.
    const TempDir earlier;
    const fs::path shard = dir.path() / ("shard-" + std::to_string(random.between(0, nodes - 1)));
    sieve(box.cols / 2);
    fs::copy(shard, earlier.path());
    sieve(box.cols - 1);
    fs::remove_all(shard);
    fs::copy(earlier.path(), shard);
    sieve(box.cols);
    CAPTURE(trial);
    REQUIRE(p_ranks(*Workspace(dir.path()).stored_tables().at(0)) == textbook(box).p_positions());
  }
}

TEST_CASE("every node gets the whole count and all the openings") {
  const TempDir dir;
  // Later boxes widen a table, lie within one, and need no solving at all.
  for (const Box box : {Box{7, 7}, {9, 7}, {7, 8}, {7, 7}, {1, 1}, {2, 2}}) {
    std::vector<std::optional<Result>> results(3);
    ThreadCluster(3).run([&](cluster::Network& network) {
      results[network.node()] = solve_jointly(box, dir.path(), network, kResources, {8, 100});
    });
    CAPTURE(box.rows, box.cols);
    for (const auto& result : results) {
      CHECK(result->summary.p_positions == textbook(box).p_positions().size());
      result->openings.for_each([&](Box board, const std::vector<Bite>& moves) {
        REQUIRE(moves == textbook(box).winning_moves(std::vector(board.rows, board.cols)));
      });
    }
  }
}

TEST_CASE("a solve that slips in before the nodes begin is not overwritten") {
  const TempDir dir;
  CHECK(ThreadCluster(1).run([&](cluster::Network& network) {
    const NodeCrew crew(network);
    storage::Store store = storage::Store::unread(dir.path());
    storage::StoreWriter writer(store, {}, {}, crew);
    Workspace(dir.path()).solve({5, 5});
    writer.begin({4, 4});
  }) == 0);
  CHECK(storage::Store(dir.path()).manifest().holds.size() == 2);
  CHECK(Workspace(dir.path()).find_stored({5, 5}));
}

TEST_CASE("a failure of one node before the solve is a failure of all") {
  const TempDir dir;
  CHECK(ThreadCluster(3).run<LimitError>([&](cluster::Network& network) {
    solve_jointly({5, 5}, dir.path(), network,
                  {1, network.node() == 2 ? 1000U : kResources.memory});
  }) == 3);
  CHECK(std::filesystem::is_empty(dir.path()));
}
