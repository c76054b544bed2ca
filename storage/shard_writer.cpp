#include "storage/shard_writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>
#include <vector>

#include "storage/deletion.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"
#include "storage/verification.hpp"

namespace chomp::storage {
namespace {

constexpr const char* kReserveFile = "reserve";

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

ShardWriter::ShardWriter(const ShardAddress& address, const Manifest& manifest,
                         const Upkeep& upkeep, std::shared_ptr<Shard> opened)
    : directory_(address.directory()), upkeep_(upkeep), shard_(std::move(opened)) {
  // Once anything is listed, every shard must be there. Shard says so if it is not.
  const bool fresh = manifest.tables.empty();
  if (fresh) make_directory(directory_);
  if (std::filesystem::exists(directory_))
    lock_.emplace(directory_).lock_for_writing(address.store);
  if (fresh && !std::filesystem::exists(Extents::path_in(directory_))) {
    open_rocks(directory_, *address.options, OpenMode::Create);
    Extents{manifest.id, address.number, {}}.write(directory_);
  }
  // Files are merged only after a commit, so equal extents mean that they are all still there.
  if (!lock_ || !shard_ || !shard_->is_open_alone() ||
      shard_->extents() != Extents::read(directory_)) {
    shard_ = std::make_shared<Shard>(address, manifest, true);
  }
  verify_blocks(*shard_->db(), manifest, shard_->extents(),
                upkeep.verified_bytes / manifest.layout.shards);
  shard_->locked_ = true;
}

ShardWriter::~ShardWriter() {
  if (started_) {
    staging_.reset();
    std::error_code ignored;
    std::filesystem::remove(staging_path(), ignored);
    shard_->set_db(nullptr);
  }
  shard_->locked_ = false;
}

void ShardWriter::start(const Manifest& manifest) {
  staging_.reset();
  if (!std::exchange(started_, true)) {
    shard_->set_db(nullptr);
    lock_->keep_file();
    remove_empty_logs(directory_);
    shard_->set_db(open_rocks(directory_, *shard_->address_.options, OpenMode::Write));
  }
  for (const auto& [table, end] : manifest.unfinished_cuts) cut_back(table, end, manifest.layout);
  adopt_unrecorded_blocks(manifest);
}

void ShardWriter::reclaim_space(const Manifest& manifest) {
  for (const auto& [table, end] : manifest.unfinished_cuts) {
    rewrite_files_at(*shard_->db(), {table, end});
  }
}

void ShardWriter::give_up_reserve() const {
  // RocksDB never reads its files of options. They are all the reserve that formats 1 and 2 have.
  for (const auto& entry : std::filesystem::directory_iterator(directory_)) {
    const std::string name = entry.path().filename();
    if (name == kReserveFile || name.starts_with("OPTIONS-")) std::filesystem::remove(entry);
  }
}

void ShardWriter::refill_reserve() const {
  if (shard_->extents().tables.empty()) return;
  // The largest file that a drop writes is RocksDB's list of files.
  auto bytes = static_cast<off_t>((96U << 10U) + 512 * files_in_key_order(*shard_->db()).size());
  const int file = open((directory_ / kReserveFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return;
  // It gets all or nothing, and on a full disk a smaller reserve is still worth having.
  while (bytes > 0 && posix_fallocate(file, 0, bytes) != 0) bytes -= 8 << 10U;
  close(file);
}

/// The extent goes before the blocks, so that it never vouches for one that is gone.
void ShardWriter::cut_back(TableId table, Rank end, Layout layout) {
  split_block_at(*shard_->db(), {table, end}, staging_path());
  if (const Extent whole = shard_->extent(table); whole.end > end) {
    Extent kept{end == 0 ? 0 : read_block_before(*shard_->db(), {table, end - 1}).span.end, {}};
    if (end < whole.end / 2) {
      kept.tally = tally_of(table, {0, end}, layout);
    } else {
      const Tally rest = tally_of(table, {end, whole.end}, layout);
      kept.tally = {whole.tally.count - rest.count, whole.tally.digest - rest.digest};
    }
    shard_->set_extent(table, kept);
  }
  delete_blocks_from(*shard_->db(), {table, end}, staging_path());
}

Tally ShardWriter::tally_of(TableId table, Span span, Layout layout) const {
  Tally sum;
  for (Rank at = span.first; (at = layout.next_in(shard_->number(), at)) < span.end;) {
    const Block block = shard_->find_block(table, at);
    if (!block.span.contains(at)) {
      throw_damaged(directory_, "blocks of " + name_of_table(table) + " are lost");
    }
    sum += block.tally();
    at = block.span.end;
  }
  return sum;
}

/// A crash between RocksDB's commit and the extents' leaves blocks that are whole but not recorded.
void ShardWriter::adopt_unrecorded_blocks(const Manifest& manifest) {
  for (const auto& [table, record] : manifest.tables) {
    Extent reached = shard_->extent(table);
    while (true) {
      const Rank next = manifest.layout.next_in(shard_->number(), reached.end);
      const Block block = shard_->find_block(table, next);
      if (!block.span.contains(next)) break;
      reached.end = block.span.end;
      reached.tally += block.tally();
    }
    if (reached.end != shard_->extent(table).end) shard_->set_extent(table, reached);
  }
}

void ShardWriter::append(TableId table, const EncodedBlock& block) {
  if (!staging_) staged_ = shard_->extent(table);
  if (block.span.end <= staged_.end) return;
  if (block.span.first < staged_.end) {
    return append(table, cut_block(block, {staged_.end, block.span.end}));
  }
  if (!staging_) {
    staging_ = std::make_unique<StagedFile>(*shard_->db(), staging_path());
    staged_table_ = table;
  }
  staging_->put({table, block.span.first}, block.bytes);
  staged_.end = block.span.end;
  staged_.tally += block.tally;
}

void ShardWriter::commit() {
  if (!staging_) return;
  std::exchange(staging_, nullptr)->ingest();
  shard_->set_extent(staged_table_, staged_);
  refill_reserve();
  merge_small_files();
}

void ShardWriter::for_each_block(TableId table, Span span, const BlockVisitor& visit) const {
  rocksdb::ReadOptions once;
  once.fill_cache = false;
  const std::unique_ptr<rocksdb::Iterator> entry(shard_->db()->NewIterator(once));
  for (entry->SeekForPrev(BlockKey{table, span.first}.encode()); entry->Valid(); entry->Next()) {
    const auto key = BlockKey::decode(entry->key());
    if (!key || key->table != table || key->first >= span.end) break;
    const std::string_view bytes = entry->value().ToStringView();
    visit(key->first, bytes);
    // Even a look at the next key may be a read from the disk.
    if (span_of_block(key->first, bytes).end >= span.end) break;
  }
  check_read(entry->status(), directory_);
}

void ShardWriter::merge_small_files() {
  const std::shared_ptr<rocksdb::DB> db = shard_->db();
  const auto files = files_in_key_order(*db);
  if (files.size() <= upkeep_.few_files) return;
  std::vector<std::string> run;
  std::uint64_t run_bytes = 0;
  TableId run_table = 0;
  for (const rocksdb::LiveFileMetaData& file : files) {
    const bool large = file.size >= upkeep_.large_bytes;
    const TableId table = BlockKey::decode(file.smallestkey).value_or(BlockKey{}).table;
    if (std::exchange(run_table, table) != table || large) {
      run.clear();
      run_bytes = 0;
    }
    if (large) continue;
    run.push_back(file.name);
    run_bytes += file.size;
    if (run.size() == upkeep_.merged_files || run_bytes >= 2 * upkeep_.large_bytes) {
      return merge_files(*db, run);
    }
  }
}

}  // namespace chomp::storage
