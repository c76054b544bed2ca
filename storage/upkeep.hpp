// How a writer looks after a store. None of these changes what the store holds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace chomp::storage {

struct Upkeep {
  /// The most bytes of blocks that are read and verified before the first write, in all shards
  /// together. That takes about 0.1 s from the page cache, and 2 s from a hard disk.
  std::uint64_t verified_bytes = 256U << 20U;
  /// Every file slows each later opening, so a shard with more than this many merges small ones.
  std::size_t few_files = 40;
  /// A merge takes this many neighbours of one table, or fewer if they make two large files.
  std::size_t merged_files = 16;
  /// A file of this size is left alone. That keeps a merge short, since Ctrl-C waits for it.
  std::uint64_t large_bytes = 128U << 20U;
};

}  // namespace chomp::storage
