// Writing a shard. Blocks stream into an SST file, which a commit hands to RocksDB whole. No key is
// written twice, so RocksDB needs no write-ahead log and no compaction.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "solver/table/block.hpp"
#include "storage/directory_lock.hpp"
#include "storage/shard.hpp"

namespace chomp::storage {

class StagedFile;

/// How a writer looks after a store. None of these changes what the store holds.
struct Upkeep {
  /// The most bytes of blocks that are read and verified before the first write, in all shards
  /// together. It bounds the time to open a large store.
  std::uint64_t verified_bytes = 256U << 20U;
  /// Every file slows each later opening, so a shard with more than this many merges small ones.
  std::size_t few_files = 40;
  /// A merge takes this many neighbours of one table, or fewer if they make two large files.
  std::size_t merged_files = 16;
  /// A file of this size is left alone. That keeps a merge short, since Ctrl-C waits for it.
  std::uint64_t large_bytes = 128U << 20U;
};

/// Holds the shard's lock for as long as it lives. One thread at a time may write.
class ShardWriter {
 public:
  /// Locks and verifies the shard, and changes nothing in it. If the store lists nothing yet, it
  /// makes the shard first. It goes on with `opened`, if that is given and is up to date.
  ShardWriter(const ShardAddress& address, const Manifest& manifest, const Upkeep& upkeep,
              std::shared_ptr<Shard> opened = nullptr);
  ShardWriter(const ShardWriter&) = delete;
  ShardWriter& operator=(const ShardWriter&) = delete;
  ~ShardWriter();

  /// It follows the commits, and stays readable after the writer is gone.
  [[nodiscard]] const std::shared_ptr<Shard>& shard() const { return shard_; }

  /// Opens the shard for writing, unless it is, forgets what was not committed, and deletes the
  /// blocks that the unfinished cuts take away. Call it when all shards have been verified.
  void start(const Manifest& manifest);
  /// Frees the rest of the space of those blocks. Throws DiskFull if that needs more room.
  void reclaim_space(const Manifest& manifest);

  // A drop has to write a few small files before it frees anything. So a shard that has blocks sets
  // some space aside.

  void give_up_reserve() const;
  /// As far as there is room.
  void refill_reserve() const;

  /// Adds the next block of the shard's ranks, less the part that it holds already. All blocks
  /// between two commits have the same `table`.
  void append(TableId table, const EncodedBlock& block);
  void commit();

  /// Gets a block's first rank, and its bytes for as long as it runs.
  using BlockVisitor = std::function<void(Rank, std::string_view)>;
  /// The committed blocks that overlap `span`, which lies in one stripe. Any thread may call it.
  void for_each_block(TableId table, Span span, const BlockVisitor& visit) const;

 private:
  void cut_back(TableId table, Rank end, Layout layout);
  /// Of the shard's blocks in `span`. None of them may reach across its ends.
  [[nodiscard]] Tally tally_of(TableId table, Span span, Layout layout) const;
  void adopt_unrecorded_blocks(const Manifest& manifest);
  void merge_small_files();
  [[nodiscard]] std::filesystem::path staging_path() const { return directory_ / "staging"; }

  std::filesystem::path directory_;
  Upkeep upkeep_;
  std::optional<DirectoryLock> lock_;
  std::shared_ptr<Shard> shard_;
  bool started_ = false;
  std::unique_ptr<StagedFile> staging_;  // Null if nothing waits for a commit.
  TableId staged_table_ = 0;
  Extent staged_;  // The extent after the next commit.
};

}  // namespace chomp::storage
