// Taking blocks out of a shard's database. Each step leaves a state that a later writer can go on
// from.
#pragma once

#include <filesystem>

#include "storage/rocks.hpp"

namespace chomp::storage {

// `staging` names a file that they may use.

/// Makes a block start at `key`, if one reaches across it. That changes no value.
void split_block_at(rocksdb::DB& db, BlockKey key, const std::filesystem::path& staging);

/// Deletes the table's blocks from `key` on, all in one step, and then the files that hold
/// nothing else.
void delete_blocks_from(rocksdb::DB& db, BlockKey key, const std::filesystem::path& staging);

/// Writes the other files again, without those blocks. Throws DiskFull if there is no room for
/// that.
void rewrite_files_at(rocksdb::DB& db, BlockKey key);

}  // namespace chomp::storage
