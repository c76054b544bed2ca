// Writing a shard. Blocks stream into an SST file, which a commit hands to RocksDB whole. The files
// never overlap, so RocksDB needs no write-ahead log and no compaction.
#pragma once

#include <memory>

#include "chomp/solver/cluster/share.hpp"
#include "chomp/storage/directory_lock.hpp"
#include "chomp/storage/shard.hpp"

namespace rocksdb {
class SstFileWriter;
}

namespace chomp::storage {

/// The caller holds the shard's lock for as long as this lives. One thread at a time may write.
class ShardWriter final : public Shard {
 public:
  /// Takes the shard's lock into `lock`. Makes the shard if the store lists no box yet.
  static std::shared_ptr<ShardWriter> open_locked(const std::filesystem::path& store,
                                                  const Manifest& manifest, int number,
                                                  std::unique_ptr<DirectoryLock>& lock);

  /// Validates the shard before anything in it can change.
  ShardWriter(const std::filesystem::path& store, const Manifest& manifest, int number);
  ~ShardWriter() override;

  /// Adds the next block of the shard's ranks, less the part that it holds already. All blocks
  /// between two commits have the same `rows`.
  void append(int rows, const EncodedBlock& block);
  void commit();

  /// The committed blocks that overlap `span`, which lies in one stripe. Any thread may call it.
  [[nodiscard]] std::vector<cluster::PackedBlock> packed_blocks(int rows, Span span) const;

 private:
  void check_files_adjoin() const;
  void adopt_unrecorded_blocks(const Manifest& manifest);
  void merge_small_files();
  [[nodiscard]] std::filesystem::path staging_path() const;

  Layout layout_;
  std::unique_ptr<rocksdb::SstFileWriter> staging_;  // Null if nothing waits for a commit.
  int staged_rows_ = 0;
  Extent staged_;  // The extent after the next commit.
};

}  // namespace chomp::storage
