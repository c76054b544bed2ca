// Writing a shard. Blocks stream into an SST file, which a commit hands to RocksDB whole. The files
// never overlap, so RocksDB needs no write-ahead log and no compaction.
#pragma once

#include <memory>

#include "chomp/storage/shard.hpp"

namespace rocksdb {
class SstFileWriter;
}

namespace chomp::storage {

/// The caller holds the shard's lock for as long as this lives. One thread at a time may write.
class ShardWriter final : public Shard {
 public:
  /// Makes an empty shard in its directory, unless it was made before.
  static void create(const std::filesystem::path& store, const Manifest& manifest, int number);

  /// Validates the shard before anything in it can change.
  ShardWriter(const std::filesystem::path& store, const Manifest& manifest, int number);
  ~ShardWriter() override;

  /// Adds the next block of the shard's ranks, less the part that it holds already. All blocks
  /// between two commits have the same `rows`.
  void append(int rows, const EncodedBlock& block);
  void commit();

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
