// Only the blocks say whether something is lost. The files just suggest where to look: one may
// hold several tables, overlap another, or have a hole that another fills.
#include "storage/verification.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "storage/errors.hpp"
#include "storage/rocks.hpp"

namespace chomp::storage {
namespace {

class Verifier {
 public:
  Verifier(rocksdb::DB& db, int shard, Layout layout)
      : directory_(db.GetName()), shard_(shard), layout_(layout) {
    rocksdb::ReadOptions once;
    once.fill_cache = false;
    entry_.reset(db.NewIterator(once));
  }

  [[nodiscard]] BlockKey decode(const rocksdb::Slice& bytes) const {
    const std::optional<BlockKey> key = BlockKey::decode(bytes);
    if (!key) throw_damaged(directory_, "it holds a foreign key");
    return *key;
  }

  /// Verifies the table's blocks from the first on, and takes their size from `bytes_left`.
  void from_start(TableId table, std::uint64_t& bytes_left) {
    entry_->Seek(BlockKey{table, 0}.encode());
    for (Rank end = 0; is_in(table); entry_->Next()) {
      end = follow(table, end);
      bytes_left -= std::min<std::uint64_t>(bytes_left, entry_->value().size());
      if (bytes_left == 0) return;
    }
  }

  /// Verifies that the block at `key` joins the one before it and the one after it.
  void around(BlockKey key) {
    Rank end = 0;
    if (key.first > 0) {
      entry_->SeekForPrev(BlockKey{key.table, key.first - 1}.encode());
      if (is_in(key.table)) end = span().end;
    }
    entry_->Seek(key.encode());
    for (int i = 0; i < 2 && is_in(key.table); ++i, entry_->Next()) end = follow(key.table, end);
  }

 private:
  /// Whether the iterator stands on a block of that table.
  [[nodiscard]] bool is_in(TableId table) const {
    check_read(entry_->status(), directory_);
    return entry_->Valid() && decode(entry_->key()).table == table;
  }

  [[nodiscard]] Span span() const {
    return span_of_block(decode(entry_->key()).first, entry_->value().ToStringView());
  }

  /// Requires the current block to be the shard's next after `end`, and returns its own end.
  [[nodiscard]] Rank follow(TableId table, Rank end) const {
    const Span found = span();
    const Rank expected = layout_.next_in(shard_, end);
    if (found.first != expected) {
      throw_damaged(directory_, fmt::format("blocks of {} {}", name_of_table(table),
                                            found.first > expected ? "are lost" : "overlap"));
    }
    return found.end;
  }

  std::filesystem::path directory_;
  int shard_;
  Layout layout_;
  std::unique_ptr<rocksdb::Iterator> entry_;
};

}  // namespace

void verify_blocks(rocksdb::DB& db, const Manifest& manifest, const Extents& extents,
                   std::uint64_t max_bytes) {
  Verifier verifier(db, extents.shard, manifest.layout);
  // After a crash, a table may have blocks before it has an extent.
  std::map<TableId, Extent> begun = extents.tables;
  for (const auto& [table, record] : manifest.tables) begun.try_emplace(table);
  std::vector<std::pair<TableId, Extent>> tables(begun.begin(), begun.end());
  std::ranges::sort(tables, {}, [](const auto& entry) { return entry.second.tally.count; });
  for (const auto& [table, extent] : tables) verifier.from_start(table, max_bytes);
  if (max_bytes > 0) return;
  for (const rocksdb::LiveFileMetaData& file : files_in_key_order(db)) {
    verifier.around(verifier.decode(file.smallestkey));
    verifier.around(verifier.decode(file.largestkey));
  }
}

}  // namespace chomp::storage
