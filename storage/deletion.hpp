// Taking blocks out of a shard's database. Each step leaves a state that any release can go on
// from.
#pragma once

#include <filesystem>

#include "storage/rocks.hpp"

namespace chomp::storage {

// `staging` names a file that they may use.

/// Makes a block start at `key`, if one reaches across it. That changes no value.
void split_block_at(rocksdb::DB& db, BlockKey key, const std::filesystem::path& staging);

/// Deletes the table's blocks from `key` on, all in one step, and then frees their disk space.
void delete_blocks_from(rocksdb::DB& db, BlockKey key, const std::filesystem::path& staging);

}  // namespace chomp::storage
