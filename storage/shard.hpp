// A shard: one RocksDB database with its share of every table's blocks.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>

#include "solver/table/block.hpp"
#include "storage/manifest.hpp"

namespace rocksdb {
class DB;
struct Options;
}  // namespace rocksdb

namespace chomp::storage {

/// Where a shard is, and how to open it.
struct ShardAddress {
  std::filesystem::path store;
  int number = 0;
  std::shared_ptr<const rocksdb::Options> options;

  [[nodiscard]] std::filesystem::path directory() const;
};

/// Reads a shard and changes nothing on disk. Any thread may call any public member.
class Shard {
 public:
  /// Throws StoreError unless the shard is there, belongs to this store and reaches as far as its
  /// extents say. A writer may be at work, unless the caller holds the shard's lock.
  Shard(ShardAddress address, const Manifest& manifest, bool locked = false);

  [[nodiscard]] int number() const { return address_.number; }
  [[nodiscard]] Extents extents() const;
  /// The shard's part of a table, which may be empty.
  [[nodiscard]] Extent extent(TableId table) const;
  /// The block that holds `rank`, if there is one. Otherwise its span does not contain `rank`.
  [[nodiscard]] Block find_block(TableId table, Rank rank) const;
  /// Opens the database now, if a writer has closed it. Otherwise the next read does.
  void reopen() const { static_cast<void>(db()); }

 private:
  friend class ShardWriter;

  /// Opens the database if it is not open.
  [[nodiscard]] std::shared_ptr<rocksdb::DB> db() const;
  /// Whether it is open, and no writer was at work when it was opened.
  [[nodiscard]] bool is_open_alone() const;
  void set_db(std::shared_ptr<rocksdb::DB> db) const;
  [[nodiscard]] std::shared_ptr<rocksdb::DB> open() const;
  /// Whether another process has dropped that rank since the shard was opened.
  [[nodiscard]] bool was_cut(TableId table, Rank rank) const;
  /// Records `extent` durably.
  void set_extent(TableId table, Extent extent);

  const ShardAddress address_;
  const std::filesystem::path directory_;
  std::atomic<bool> locked_;
  mutable std::atomic<bool> met_writer_ = false;  // When the database was last opened.
  mutable std::mutex extents_mutex_;
  Extents extents_;
  mutable std::mutex db_mutex_;  // Taken before extents_mutex_.
  mutable std::shared_ptr<rocksdb::DB> db_;
};

}  // namespace chomp::storage
