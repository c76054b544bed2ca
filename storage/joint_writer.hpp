// Writing a store from several nodes, a shard each. The store's directory may be one that they
// share, or one on each node's own disk. Each directory gets a copy of the manifest.
#pragma once

#include <filesystem>
#include <memory>

#include "chomp/solver/cluster/network.hpp"
#include "chomp/solver/cluster/share.hpp"
#include "chomp/solver/table.hpp"
#include "chomp/storage/shard_writer.hpp"

namespace chomp::storage {

/// Every node makes one and calls its non-const members, in the same order. They fail together.
class JointWriter {
 public:
  /// Writes nothing yet. A new store will have a shard for each node, and stripes of that size.
  /// Throws StoreError if there is a store with another number of shards.
  JointWriter(std::filesystem::path path, int stripe_bits, cluster::Network& network,
              const Upkeep& upkeep = {});

  [[nodiscard]] Layout layout() const { return manifest_.layout; }
  /// The first rank that this node lacks among the positions of `rows` rows.
  [[nodiscard]] Rank solved(int rows) const;

  /// As in StoreWriter. The share must not outlive this.
  std::unique_ptr<cluster::Share> begin(Box box);
  void complete(Box box, Tally tally);

  /// A table with only this node's P-positions. Counts and lists read from it are parts of the true
  /// ones, but a position that it does not list may still be P.
  [[nodiscard]] std::shared_ptr<const Table> own_positions(int rows) const;

 private:
  void open_shard();
  void write_manifest();

  std::filesystem::path path_;
  cluster::Network& network_;
  Upkeep upkeep_;
  Manifest manifest_;
  std::optional<Manifest> on_disk_;   // What this node last saw in its directory.
  std::optional<ShardWriter> shard_;  // Nothing while the store has no box.
};

}  // namespace chomp::storage
