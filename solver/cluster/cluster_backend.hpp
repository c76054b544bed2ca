// The back end for one node of several. It runs the sieve of a single machine on the segments that
// start in its stripes, and adds only the traffic:
//
//     Watch, Solved    before a segment is ready: are its dependencies on other nodes solved?
//     Fetch, Blocks    before it runs: the lists of its children
//     Keep             after it has run: the part that reaches into another node's stripe
//
// Many segments wait, and of those that are ready only the lowest fetch, since each then holds its
// children in memory. No node coordinates the others.
#pragma once

#include "solver/cluster/keeper.hpp"
#include "solver/sieve/backend.hpp"

namespace chomp::cluster {

/// Every node calls extend() with the same box, and with a table that takes only its own stripes.
/// A failure there is the node's own, and the others cannot finish.
class ClusterBackend final : public Backend {
 public:
  /// `resources` are this node's, filled in. `read` serves the table that will be extended.
  ClusterBackend(Network& network, Layout layout, const Resources& resources, Rank largest_segment,
                 ReadBlocks read);

  /// The cost to this node.
  [[nodiscard]] Estimate cost(const Shape& shape, Rank solved) const override;
  Byproducts extend(WritableTable& table, const Shape& shape, const Monitor& monitor) override;
  [[nodiscard]] std::uint64_t sent_bytes() const { return sent_bytes_; }

 private:
  Network& network_;
  Layout layout_;
  int threads_;
  std::uint64_t memory_;
  Rank largest_segment_;
  ReadBlocks read_;
  std::uint64_t sent_bytes_ = 0;
};

/// ClusterBackend::extend() with settings of the caller's choice. Returns the bytes that it sent.
std::uint64_t extend(WritableTable& table, const ReadBlocks& read, int width, Tuning tuning,
                     Network& network, const Monitor& monitor = {});

}  // namespace chomp::cluster
