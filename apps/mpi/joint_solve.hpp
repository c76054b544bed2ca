// Solving a box on several nodes, into a store with a shard for each.
#pragma once

#include <cstdint>
#include <filesystem>

#include "solver/cluster/network.hpp"
#include "solver/sieve/tuning.hpp"
#include "storage/shard_writer.hpp"
#include "surveys/openings.hpp"

namespace chomp::mpi {

struct JointOptions {
  /// A new store is dealt to the nodes in stripes of 2^stripe_bits ranks.
  int stripe_bits = 26;
  /// Lowers the most positions in a segment.
  Rank segment_size = kLargestSegment;
  /// How many nodes are known to write to this node's disk.
  int disk_sharers = 1;
  storage::Upkeep upkeep{};
};

struct JointResult {
  Tally tally;
  Openings openings;
  std::uint64_t sent_bytes = 0;  ///< By all nodes together.
};

/// Every node calls it with the same box, and gets the whole result. `store` and `resources` are
/// the node's own, and `resources` are filled in. Unless network.failed_together(), an exception
/// leaves the others waiting.
JointResult solve_jointly(Box box, const std::filesystem::path& store, cluster::Network& network,
                          const Resources& resources, const JointOptions& options = {});

}  // namespace chomp::mpi
