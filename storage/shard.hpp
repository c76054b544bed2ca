// A shard: one RocksDB database with its share of every table's blocks.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "chomp/solver/block.hpp"
#include "chomp/storage/manifest.hpp"

namespace rocksdb {
class DB;
}

namespace chomp::storage {

/// Reads a shard and changes nothing on disk. Any thread may call any public member.
class Shard {
 public:
  /// Throws StoreError unless the shard is there, belongs to this store and reaches as far as its
  /// extents say. A writer may be at work, unless the caller holds the shard's lock.
  Shard(const std::filesystem::path& store, const Manifest& manifest, int number,
        bool locked = false);
  virtual ~Shard() = default;

  static std::filesystem::path path_in(const std::filesystem::path& store, int number);

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] Extents extents() const;
  /// The shard's part of the table of `rows` rows, which may be empty.
  [[nodiscard]] Extent extent(int rows) const;
  /// The last block that starts at or before `rank`, or one with an empty span.
  [[nodiscard]] Block block_before(int rows, Rank rank) const;

 protected:
  [[nodiscard]] const std::filesystem::path& directory() const { return directory_; }
  [[nodiscard]] std::shared_ptr<rocksdb::DB> db() const;
  void set_db(std::shared_ptr<rocksdb::DB> db) const;
  /// Records `extent` durably.
  void set_extent(int rows, Extent extent);

 private:
  void open() const;

  std::filesystem::path directory_;
  int number_;
  bool locked_;
  mutable std::mutex mutex_;  // Guards the members below.
  Extents extents_;
  mutable std::shared_ptr<rocksdb::DB> db_;
};

}  // namespace chomp::storage
