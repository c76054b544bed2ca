#include "chomp/storage/shard.hpp"

#include <fmt/format.h>

#include <utility>

#include "chomp/solver/error.hpp"
#include "chomp/storage/directory_lock.hpp"
#include "chomp/storage/rocks.hpp"
#include "chomp/storage/sealed_file.hpp"

namespace chomp::storage {

std::filesystem::path Shard::path_in(const std::filesystem::path& store, int number) {
  return store / fmt::format("shard-{}", number);
}

Shard::Shard(const std::filesystem::path& store, const Manifest& manifest, int number, bool locked)
    : directory_(path_in(store, number)), number_(number), locked_(locked) {
  if (!std::filesystem::exists(directory_)) {
    throw StoreError(fmt::format("the store is incomplete: {} is missing ({} of {} shards)",
                                 directory_.string(), number + 1, manifest.layout.shards));
  }
  extents_ = Extents::read(directory_);
  if (extents_.id != manifest.id) throw_damaged(directory_, "the shard is from another store");
  if (extents_.shard != number) throw_damaged(directory_, "the shard was renamed");
  open();
}

void Shard::open() const {
  constexpr int kAttempts = 20;
  for (int attempt = 1;; ++attempt) {
    DirectoryLock lock(directory_);
    const bool alone = locked_ || lock.try_lock_shared();
    try {
      auto db = open_rocks(directory_, alone ? OpenMode::ReadOnly : OpenMode::BesideWriter);
      // RocksDB takes a truncated MANIFEST for an earlier state of itself.
      for (const auto& [rows, extent] : extents().tables) {
        if (!read_block_before(*db, {rows, extent.end - 1}).span.contains(extent.end - 1)) {
          throw_damaged(directory_, fmt::format("blocks of {} rows are lost", rows));
        }
      }
      return set_db(std::move(db));
    } catch (const StoreError&) {
      // A writer may have replaced files meanwhile.
      if (alone || attempt == kAttempts) throw;
    }
  }
}

Block Shard::block_before(int rows, Rank rank) const {
  if (!locked_) {
    // A writer may have merged the file away since the shard was opened.
    try {
      Block block = read_block_before(*db(), {rows, rank});
      if (block.span.contains(rank)) return block;
      open();
    } catch (const StoreError&) {
      open();
    }
  }
  return read_block_before(*db(), {rows, rank});
}

Extents Shard::extents() const {
  const std::scoped_lock lock(mutex_);
  return extents_;
}

Extent Shard::extent(int rows) const {
  const std::scoped_lock lock(mutex_);
  const auto found = extents_.tables.find(rows);
  return found == extents_.tables.end() ? Extent{} : found->second;
}

void Shard::set_extent(int rows, Extent extent) {
  Extents updated = extents();
  updated.tables[rows] = extent;
  updated.write(directory_);
  const std::scoped_lock lock(mutex_);
  extents_ = std::move(updated);
}

std::shared_ptr<rocksdb::DB> Shard::db() const {
  const std::scoped_lock lock(mutex_);
  return db_;
}

void Shard::set_db(std::shared_ptr<rocksdb::DB> db) const {
  const std::scoped_lock lock(mutex_);
  db_ = std::move(db);
}

}  // namespace chomp::storage
