#include "chomp/storage/shard_writer.hpp"

#include <fmt/format.h>
#include <rocksdb/sst_file_writer.h>

#include <algorithm>
#include <vector>

#include "chomp/storage/rocks.hpp"
#include "chomp/storage/sealed_file.hpp"

namespace chomp::storage {
namespace {

std::vector<rocksdb::LiveFileMetaData> files_in_key_order(rocksdb::DB& db) {
  std::vector<rocksdb::LiveFileMetaData> files;
  db.GetLiveFilesMetaData(&files);
  std::sort(files.begin(), files.end(),
            [](const auto& a, const auto& b) { return a.smallestkey < b.smallestkey; });
  return files;
}

/// Each writable open starts a write-ahead log. They stay empty, so RocksDB never retires them.
void remove_empty_logs(const std::filesystem::path& directory) {
  for (const auto& entry : std::filesystem::directory_iterator(directory)) {
    const std::string stem = entry.path().stem();
    if (entry.path().extension() == ".log" && entry.file_size() == 0 &&
        stem.find_first_not_of("0123456789") == std::string::npos) {
      std::filesystem::remove(entry);
    }
  }
}

}  // namespace

std::shared_ptr<ShardWriter> ShardWriter::open_locked(const std::filesystem::path& store,
                                                      const Manifest& manifest, int number,
                                                      std::unique_ptr<DirectoryLock>& lock) {
  const std::filesystem::path directory = path_in(store, number);
  // Once a box is listed, every shard must be there.
  const bool fresh = manifest.boxes.empty();
  if (fresh) std::filesystem::create_directory(directory);
  if (std::filesystem::exists(directory)) {
    lock = std::make_unique<DirectoryLock>(directory);
    lock->lock_for_writing();
  }
  if (fresh && !std::filesystem::exists(Extents::path_in(directory))) {
    open_rocks(directory, OpenMode::Create);
    Extents{manifest.id, number, {}}.write(directory);
  }
  return std::make_shared<ShardWriter>(store, manifest, number);
}

ShardWriter::ShardWriter(const std::filesystem::path& store, const Manifest& manifest, int number)
    : Shard(store, manifest, number, true), layout_(manifest.layout) {
  check_files_adjoin();
  remove_empty_logs(directory());
  set_db(open_rocks(directory(), OpenMode::Write));
  adopt_unrecorded_blocks(manifest);
}

ShardWriter::~ShardWriter() {
  staging_.reset();
  std::error_code ignored;
  std::filesystem::remove(staging_path(), ignored);
}

std::filesystem::path ShardWriter::staging_path() const {
  return directory() / "staging";
}

void ShardWriter::check_files_adjoin() const {
  BlockKey expected;
  for (const rocksdb::LiveFileMetaData& file : files_in_key_order(*db())) {
    const auto first = BlockKey::decode(file.smallestkey);
    const auto last = BlockKey::decode(file.largestkey);
    if (!first || !last) throw_damaged(directory(), file.name + " has a foreign key");
    if (first->first !=
        layout_.next_in(number(), first->rows == expected.rows ? expected.first : 0)) {
      throw_damaged(directory(), fmt::format("blocks of {} rows are lost", first->rows));
    }
    expected = {last->rows, block_before(last->rows, last->first).span.end};
  }
}

/// A crash between RocksDB's commit and the extents' leaves blocks that are whole but not recorded.
void ShardWriter::adopt_unrecorded_blocks(const Manifest& manifest) {
  for (const BoxRecord& record : manifest.boxes) {
    const int rows = record.box.rows;
    Extent reached = extent(rows);
    while (true) {
      const Rank next = layout_.next_in(number(), reached.end);
      const Block block = block_before(rows, next);
      if (!block.span.contains(next)) break;
      reached.end = block.span.end;
      reached.tally += block.tally();
    }
    if (reached.end != extent(rows).end) set_extent(rows, reached);
  }
}

void ShardWriter::append(int rows, const EncodedBlock& block) {
  if (!staging_) staged_ = extent(rows);
  if (block.span.end <= staged_.end) return;
  if (block.span.first < staged_.end) {
    return append(rows, cut_block(block, {staged_.end, block.span.end}));
  }
  if (!staging_) {
    // A leftover may be a hard link to a live file, so it must not be overwritten.
    std::filesystem::remove(staging_path());
    const rocksdb::Options options = rocks_options();
    // The page cache is kept, since the solve reads the blocks back.
    staging_ = std::make_unique<rocksdb::SstFileWriter>(rocksdb::EnvOptions(options), options,
                                                        nullptr, false);
    check_write(staging_->Open(staging_path()), directory());
    staged_rows_ = rows;
  }
  check_write(staging_->Put(BlockKey{rows, block.span.first}.encode(), block.bytes), directory());
  staged_.end = block.span.end;
  staged_.tally += block.tally;
}

void ShardWriter::commit() {
  if (!staging_) return;
  check_write(std::exchange(staging_, nullptr)->Finish(), directory());
  rocksdb::IngestExternalFileOptions ingest;
  ingest.move_files = true;
  ingest.write_global_seqno = false;
  check_write(db()->IngestExternalFile({staging_path()}, ingest), directory());
  set_extent(staged_rows_, staged_);
  merge_small_files();
}

std::vector<cluster::PackedBlock> ShardWriter::packed_blocks(int rows, Span span) const {
  const std::unique_ptr<rocksdb::Iterator> entry(db()->NewIterator({}));
  std::vector<cluster::PackedBlock> blocks;
  for (entry->SeekForPrev(BlockKey{rows, span.first}.encode()); entry->Valid(); entry->Next()) {
    const auto key = BlockKey::decode(entry->key());
    if (!key || key->rows != rows || key->first >= span.end) break;
    blocks.push_back({key->first, entry->value().ToString()});
  }
  check_read(entry->status(), directory());
  return blocks;
}

/// Every file slows each later opening of the store. A merge is kept short, because a stop request
/// has to wait for it.
void ShardWriter::merge_small_files() {
  constexpr std::size_t kFewFiles = 40;
  constexpr std::size_t kRunFiles = 16;
  constexpr std::uint64_t kLargeBytes = 128 << 20U;
  const auto files = files_in_key_order(*db());
  if (files.size() <= kFewFiles) return;
  std::vector<std::string> run;
  std::uint64_t run_bytes = 0;
  for (const rocksdb::LiveFileMetaData& file : files) {
    if (file.size >= kLargeBytes) {
      run.clear();
      run_bytes = 0;
      continue;
    }
    run.push_back(file.name);
    run_bytes += file.size;
    if (run.size() == kRunFiles || run_bytes >= 2 * kLargeBytes) {
      rocksdb::CompactionOptions merge;
      merge.compression = rocksdb::kNoCompression;
      return check_write(db()->CompactFiles(merge, run, db()->NumberLevels() - 1), directory());
    }
  }
}

}  // namespace chomp::storage
