// What a writer verifies of a shard before it changes anything. docs/store.md promises exactly
// this.
#pragma once

#include <cstdint>

#include "storage/manifest.hpp"

namespace rocksdb {
class DB;
}

namespace chomp::storage {

/// Throws StoreError if a block that it reads fails its checksum, or does not start where the one
/// before it ends. It reads the tables whole, the smallest first, until it has read `max_bytes`. Of
/// the other tables it reads only the first block, and those on both sides of each end of a file.
void verify_blocks(rocksdb::DB& db, const Manifest& manifest, const Extents& extents,
                   std::uint64_t max_bytes);

}  // namespace chomp::storage
