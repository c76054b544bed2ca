// How the store uses RocksDB: its options, its keys and its errors.
#pragma once

#include <rocksdb/db.h>
#include <rocksdb/sst_file_writer.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/table/block.hpp"
#include "storage/manifest.hpp"

namespace chomp::storage {

enum class OpenMode {
  ReadOnly,      ///< Refuses missing and truncated files, but is undefined beside a writer.
  BesideWriter,  ///< May silently show only part of the data.
  Write,         ///< Deletes the files that it does not know, so validate first.
  Create,
};

/// For all the shards that a process opens of one store. They share a cache, and divide the rest.
std::shared_ptr<const rocksdb::Options> rocks_options(int shards);
std::unique_ptr<rocksdb::DB> open_rocks(const std::filesystem::path& directory,
                                        const rocksdb::Options& options, OpenMode mode);

/// The table, then the block's first rank. docs/store.md gives the bytes.
struct BlockKey {
  TableId table = 0;
  Rank first = 0;

  [[nodiscard]] std::string encode() const;
  /// Nothing if `bytes` is not a key.
  static std::optional<BlockKey> decode(const rocksdb::Slice& bytes);
};

/// The last block of that table that starts at or before the key, or one with an empty span.
Block read_block_before(rocksdb::DB& db, BlockKey key);

std::vector<rocksdb::LiveFileMetaData> files_in_key_order(rocksdb::DB& db);
/// RocksDB verifies the checksum of all that it merges, and reads the result back. If either fails,
/// the files stay as they are.
void merge_files(rocksdb::DB& db, const std::vector<std::string>& names);

/// Changes that RocksDB takes all in one step. Their keys must rise.
class StagedFile {
 public:
  StagedFile(rocksdb::DB& db, std::filesystem::path path);

  void put(BlockKey key, const std::string& bytes);
  /// From `first` up to, and without, `end`.
  void erase(BlockKey first, BlockKey end);
  /// Call it last.
  void ingest();

 private:
  rocksdb::DB& db_;
  std::filesystem::path path_;
  rocksdb::SstFileWriter writer_;
};

/// Both throw StoreError unless `status` is OK.
void check_read(const rocksdb::Status& status, const std::filesystem::path& path);
void check_write(const rocksdb::Status& status, const std::filesystem::path& path);

}  // namespace chomp::storage
