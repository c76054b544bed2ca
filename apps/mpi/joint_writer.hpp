// Writing a store from several nodes, a shard each. The store's directory may be one that they
// share, or one on each node's own disk. Each directory gets a copy of the manifest.
#pragma once

#include <filesystem>
#include <memory>

#include "solver/cluster/network.hpp"
#include "solver/table/table.hpp"
#include "storage/shard_writer.hpp"

namespace chomp::mpi {

/// Every node makes one and calls its non-const members, in the same order. They fail together.
class JointWriter {
 public:
  /// Writes nothing yet. A new store will have a shard for each node, and stripes of that size.
  /// Throws StoreError if there is a store with another number of shards.
  JointWriter(std::filesystem::path path, int stripe_bits, cluster::Network& network,
              const storage::Upkeep& upkeep = {});

  [[nodiscard]] Layout layout() const { return manifest_.layout; }
  /// The first rank that this node lacks among the positions of `rows` rows.
  [[nodiscard]] Rank solved(storage::TableId table) const;

  /// As in StoreWriter. The table takes and lists only this node's P-positions. Counts and lists
  /// read from it are parts of the true ones, but a position that it does not list may still be P.
  std::shared_ptr<WritableTable> begin(Box box);
  void complete(Box box, Tally tally);
  /// The node's committed blocks that overlap `span`, within one stripe. Any thread may call it.
  [[nodiscard]] std::vector<PackedBlock> read(int rows, Span span) const {
    std::vector<PackedBlock> blocks;
    shard_->for_each_block(rows, span, [&](Rank first, std::string_view bytes) {
      blocks.push_back({first, std::string(bytes)});
    });
    return blocks;
  }

 private:
  void open_shard();
  void write_manifest();

  std::filesystem::path path_;
  cluster::Network& network_;
  storage::Upkeep upkeep_;
  storage::Manifest manifest_;
  std::optional<storage::Manifest> on_disk_;   // What this node last saw in its directory.
  std::optional<storage::ShardWriter> shard_;  // Nothing while the store has no box.
};

}  // namespace chomp::mpi
