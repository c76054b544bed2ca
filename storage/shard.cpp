#include "storage/shard.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>
#include <utility>

#include "chomp/error.hpp"
#include "storage/directory_lock.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"

namespace chomp::storage {
namespace {

/// A writer replaces files under a reader, who then has to start again. It does so rarely, so a
/// failure that comes this many times in a row is the store's.
constexpr int kAttempts = 20;

}  // namespace

std::filesystem::path ShardAddress::directory() const {
  return store / fmt::format("shard-{}", number);
}

Shard::Shard(ShardAddress address, const Manifest& manifest, bool locked)
    : address_(std::move(address)), directory_(address_.directory()), locked_(locked) {
  if (!std::filesystem::exists(directory_)) {
    throw StoreError(fmt::format("the store is incomplete: {} is missing ({} of {} shards)",
                                 directory_.string(), number() + 1, manifest.layout.shards));
  }
  extents_ = Extents::read(directory_);
  if (extents_.id != manifest.id) throw_damaged(directory_, "the shard is from another store");
  if (extents_.shard != number()) throw_damaged(directory_, "the shard was renamed");
  db_ = open();
}

std::shared_ptr<rocksdb::DB> Shard::open() const {
  for (int attempt = 1;; ++attempt) {
    DirectoryLock lock(directory_);
    met_writer_ = !locked_ && !lock.try_lock_for_reading();
    try {
      auto db = open_rocks(directory_, *address_.options,
                           met_writer_ ? OpenMode::BesideWriter : OpenMode::ReadOnly);
      // RocksDB takes a truncated MANIFEST for an earlier state of itself.
      for (const auto& [table, extent] : extents().tables) {
        if (!read_block_before(*db, {table, extent.end - 1}).span.contains(extent.end - 1) &&
            !was_cut(table, extent.end - 1)) {
          throw_damaged(directory_, fmt::format("blocks of {} are lost", name_of_table(table)));
        }
      }
      return db;
    } catch (const StoreError&) {
      if (!met_writer_ || attempt == kAttempts) throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(attempt));
  }
}

Block Shard::find_block(TableId table, Rank rank) const {
  for (int attempt = 1; !locked_ && attempt < kAttempts; ++attempt) {
    const std::shared_ptr<rocksdb::DB> tried = db();
    try {
      Block block = read_block_before(*tried, {table, rank});
      if (block.span.contains(rank)) return block;
    } catch (const StoreError&) {
      // The last attempt, below, passes it on.
    }
    if (was_cut(table, rank)) {
      throw StoreError(fmt::format("the table of {} was dropped from {} while it was being read",
                                   name_of_table(table), address_.store.string()));
    }
    const std::scoped_lock lock(db_mutex_);
    if (db_ == tried) db_.reset();
  }
  return read_block_before(*db(), {table, rank});
}

bool Shard::was_cut(TableId table, Rank rank) const {
  return rank < extent(table).end && rank >= Extents::read(directory_).tables[table].end;
}

Extents Shard::extents() const {
  const std::scoped_lock lock(extents_mutex_);
  return extents_;
}

Extent Shard::extent(TableId table) const {
  const std::scoped_lock lock(extents_mutex_);
  const auto found = extents_.tables.find(table);
  return found == extents_.tables.end() ? Extent{} : found->second;
}

void Shard::set_extent(TableId table, Extent extent) {
  Extents updated = extents();
  updated.tables[table] = extent;
  if (extent.end == 0) updated.tables.erase(table);
  updated.write(directory_);
  const std::scoped_lock lock(extents_mutex_);
  extents_ = std::move(updated);
}

std::shared_ptr<rocksdb::DB> Shard::db() const {
  const std::scoped_lock lock(db_mutex_);
  if (!db_) db_ = open();
  return db_;
}

bool Shard::is_open_alone() const {
  const std::scoped_lock lock(db_mutex_);
  return db_ && !met_writer_;
}

void Shard::set_db(std::shared_ptr<rocksdb::DB> db) const {
  const std::scoped_lock lock(db_mutex_);
  db_ = std::move(db);
}

}  // namespace chomp::storage
