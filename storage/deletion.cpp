#include "storage/deletion.hpp"

#include <rocksdb/convenience.h>

#include <algorithm>
#include <string>
#include <vector>

#include "solver/machine/limits.hpp"
#include "storage/errors.hpp"

namespace chomp::storage {
namespace {

// No rank is as high as these two. The file with a deletion reaches past all blocks, so it outlives
// the files that it hides.
constexpr Rank kPastDeletion = ~Rank{0};
constexpr Rank kPastBlocks = kPastDeletion - 1;

/// The files that may hold a key from `first` to `last`.
std::vector<rocksdb::LiveFileMetaData> files_touching(rocksdb::DB& db, BlockKey first,
                                                      BlockKey last) {
  std::vector<rocksdb::LiveFileMetaData> files = files_in_key_order(db);
  std::erase_if(files, [from = first.encode(), to = last.encode()](const auto& file) {
    return file.largestkey < from || file.smallestkey > to;
  });
  return files;
}

/// All in one step. RocksDB leaves those of level 0.
void delete_files_within(rocksdb::DB& db, BlockKey first, BlockKey last) {
  const std::string keys[] = {first.encode(), last.encode()};
  const rocksdb::Slice from(keys[0]);
  const rocksdb::Slice to(keys[1]);
  check_write(rocksdb::DeleteFilesInRange(&db, db.DefaultColumnFamily(), &from, &to), db.GetName());
}

}  // namespace

void split_block_at(rocksdb::DB& db, BlockKey key, const std::filesystem::path& staging) {
  const Block block = read_block_before(db, key);
  if (!block.span.contains(key.first) || block.span.first == key.first) return;
  const EncodedBlock whole = encode_blocks(block.span, block.span.first, block.offsets).front();
  StagedFile file(db, staging);
  for (const Span half : {Span{block.span.first, key.first}, Span{key.first, block.span.end}}) {
    file.put({key.table, half.first}, cut_block(whole, half).bytes);
  }
  file.ingest();
}

void delete_blocks_from(rocksdb::DB& db, BlockKey key, const std::filesystem::path& staging) {
  const BlockKey end{key.table, kPastDeletion};
  const BlockKey last{key.table, kPastBlocks};
  if (files_touching(db, key, last).empty()) return;
  StagedFile file(db, staging);
  file.erase(key, end);
  file.ingest();
  delete_files_within(db, key, last);

  // A merge that keeps no block is avoided. On a full disk it fails an assertion of RocksDB 7.8.
  const bool keeps_a_block =
      std::ranges::any_of(files_touching(db, key, last), [&](const auto& rest) {
        return rest.smallestkey < key.encode() || rest.largestkey > end.encode();
      });
  if (!keeps_a_block) delete_files_within(db, key, end);
}

void rewrite_files_at(rocksdb::DB& db, BlockKey key) {
  const BlockKey last{key.table, kPastBlocks};
  std::vector<std::string> names;
  std::uint64_t bytes = 0;
  for (const auto& file : files_touching(db, key, last)) {
    names.push_back(file.name);
    bytes += file.size;
  }
  if (names.empty()) return;
  // After a merge that fails, RocksDB would refuse to write anything.
  const std::string keys[] = {key.encode(), last.encode()};
  const rocksdb::Range range(keys[0], keys[1]);
  std::uint64_t deleted = 0;
  check_read(db.GetApproximateSizes(&range, 1, &deleted), db.GetName());
  constexpr std::uint64_t kSlack = 32U << 10U;
  if (bytes + kSlack > deleted + free_disk(db.GetName())) throw DiskFull(db.GetName());
  merge_files(db, names);
}

}  // namespace chomp::storage
