// The sieve across nodes. A node solves the segments that start in its stripes. Each goes through
// three stages, so that the network works while the workers compute:
//
//     waiting    for word that its dependencies are solved, which is a few bytes each
//     fetching   the lists of its children, from the nodes that keep them
//     solving    on a worker, with the code of a single machine
//
// Many segments wait, and of those that are ready only the lowest go on, since each then holds
// its children in memory. No node coordinates the others.
#pragma once

#include <cstdint>

#include "chomp/solver/cluster/network.hpp"
#include "chomp/solver/cluster/share.hpp"
#include "chomp/solver/monitor.hpp"
#include "chomp/solver/sieve/tuning.hpp"

namespace chomp::cluster {

/// Every node calls it, with the same width and layout. It extends their shares until the table
/// holds every position with rows up to `width`, and returns the bytes that this node sent. A
/// failure here is the node's own, and the others cannot finish.
std::uint64_t extend(Share& share, int width, Tuning tuning, Network& network,
                     const Monitor& monitor = {});

}  // namespace chomp::cluster
