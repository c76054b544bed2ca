// A store: a directory with a manifest and one or more shards. It holds at most one table for each
// number of rows, and all boxes with those rows are prefixes of that table.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "chomp/solver/table.hpp"
#include "chomp/storage/directory_lock.hpp"
#include "chomp/storage/manifest.hpp"

namespace chomp::storage {

class Shard;
class ShardWriter;

/// Whether there is a store at `path`. Throws StoreError if there is something else, since RocksDB
/// would write into any directory and delete files in it.
bool holds_store(const std::filesystem::path& path);

/// Throws StoreError unless solved(rows) reaches every complete box. A shard that was put back from
/// an older copy is consistent in itself.
void check_complete_boxes(const std::filesystem::path& path, const Manifest& manifest,
                          const std::function<Rank(int)>& solved);

/// A store as it was when it was opened. It changes nothing on disk, and a writer may be at work.
class Store {
 public:
  /// Nothing if `path` is absent or an empty directory. Throws StoreError if it is anything else
  /// but an intact store.
  static std::optional<Store> open(const std::filesystem::path& path);
  /// Throws StoreError in the first case too.
  static Store open_existing(const std::filesystem::path& path);

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  /// They stay usable after the store is gone.
  [[nodiscard]] std::vector<std::shared_ptr<const Table>> tables() const;
  /// The size of all its files.
  [[nodiscard]] std::uint64_t bytes() const;

 private:
  explicit Store(const std::filesystem::path& path);

  std::filesystem::path path_;
  Manifest manifest_;
  std::vector<std::shared_ptr<const Shard>> shards_;
};

/// The only writer of a store. It must outlive its tables.
class StoreWriter {
 public:
  /// Creates a store with `layout` if `path` is absent or an empty directory. Throws StoreError if
  /// it is anything else but an intact store, or if another process is writing it.
  explicit StoreWriter(const std::filesystem::path& path, Layout layout = {});
  StoreWriter(const StoreWriter&) = delete;
  StoreWriter& operator=(const StoreWriter&) = delete;
  ~StoreWriter();

  /// Lists the upright `box` as begun, and returns the table that will hold it.
  std::shared_ptr<WritableTable> begin(Box box);
  /// Lists `box` as complete. Its blocks must be committed.
  void complete(Box box, Tally tally);

 private:
  std::filesystem::path path_;
  std::vector<std::unique_ptr<DirectoryLock>> locks_;
  Manifest manifest_;
  std::vector<std::shared_ptr<ShardWriter>> shards_;
};

}  // namespace chomp::storage
