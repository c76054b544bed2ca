// A store: a directory with a manifest and one or more shards. It holds at most one table for each
// frame, and all shapes with that frame are prefixes of that table.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "solver/view/view.hpp"
#include "storage/shard_writer.hpp"

namespace chomp::storage {

/// Nothing if `path` is absent or an empty directory. Throws StoreError if it is anything else but
/// a store, since RocksDB would write into any directory and delete files in it.
std::optional<Manifest> read_manifest(const std::filesystem::path& path);

/// Throws StoreError unless solved(table) reaches every complete shape. A shard that was put back
/// from an older copy is consistent in itself.
void check_complete(const std::filesystem::path& path, const Manifest& manifest,
                    const std::function<Rank(TableId)>& solved);

/// A store as it was when it was opened, or when its StoreWriter last wrote. It changes nothing on
/// disk, and another process may be writing.
class Store {
 public:
  /// If `path` is absent or an empty directory, the store has no tables. Throws StoreError if it is
  /// anything else but an intact store.
  explicit Store(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Throws StoreError if nothing is at the path yet. Otherwise returns the store.
  [[nodiscard]] const Store& require_present() const;
  /// Whether nobody has written to the store since it was opened.
  [[nodiscard]] bool is_current() const;

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  /// They stay usable after the store is gone.
  [[nodiscard]] Tables tables() const;
  /// How far the table of that frame reaches; 0 if there is none.
  [[nodiscard]] Rank solved(const Shape& frame) const;
  /// Nothing if no table holds all of `shape`, or if its own solve has not been completed.
  [[nodiscard]] std::optional<View> find(const Shape& shape) const;
  /// The size of all its files.
  [[nodiscard]] std::uint64_t bytes() const;

 private:
  friend class StoreWriter;

  void read();
  /// Changes with every commit.
  [[nodiscard]] std::vector<std::int64_t> stamp() const;
  void require_complete() const;

  std::filesystem::path path_;
  Manifest manifest_;                // With no identity if nothing is at the path.
  std::vector<std::int64_t> stamp_;  // From before the files were read.
  std::vector<std::shared_ptr<Shard>> shards_;
};

/// The only writer of a store, among all processes. The store must outlive it.
class StoreWriter {
 public:
  /// Locks and verifies the store, or creates it with `layout`. Throws StoreError, and leaves it as
  /// it is, if it is damaged or another process is writing it.
  explicit StoreWriter(Store& store, Layout layout = {}, const Upkeep& upkeep = {});

  /// Lists `shape` as begun, and returns the table that will hold it.
  std::shared_ptr<WritableTable> begin(const Shape& shape);
  /// Lists `shape` as complete. Its blocks must be committed.
  void complete(const Shape& shape, Tally tally);
  /// Makes the cut, and finishes any that a killed process began. It counts from the moment that
  /// the manifest lists it.
  void cut_back(const std::optional<Cut>& cut);
  /// Unlocks the store, and leaves it open for reading. Call it last.
  void close();

 private:
  /// Gets all shards ready to be written, and returns the manifest that is then true.
  Manifest start();
  void write(const Manifest& manifest);

  Store& store_;
  std::optional<DirectoryLock> lock_;
  std::deque<ShardWriter> shards_;
};

}  // namespace chomp::storage
