// Solving a box on several nodes, into a store with a shard for each.
#pragma once

#include <filesystem>

#include "chomp/cluster.hpp"
#include "storage/shard_writer.hpp"

namespace chomp::cluster {

/// As Solver::solve_jointly(). `store` and `resources` are the node's own, with nothing left open.
Result solve_jointly(Box box, const std::filesystem::path& store, Network& network,
                     const Resources& resources, const Options& options = {},
                     const storage::Upkeep& upkeep = {});

}  // namespace chomp::cluster
