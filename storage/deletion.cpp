#include "storage/deletion.hpp"

#include <rocksdb/convenience.h>

#include <string>
#include <vector>

namespace chomp::storage {
namespace {

/// The files that may hold a key from `first` to `last`.
std::vector<std::string> files_touching(rocksdb::DB& db, const std::string& first,
                                        const std::string& last) {
  std::vector<std::string> names;
  for (const rocksdb::LiveFileMetaData& file : files_in_key_order(db)) {
    if (file.largestkey >= first && file.smallestkey <= last) names.push_back(file.name);
  }
  return names;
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
  // No rank is as high as these two. The file with the deletion reaches past `last`, so it outlives
  // the files that it hides.
  const BlockKey end{key.table, ~Rank{0}};
  const std::string last = BlockKey{key.table, end.first - 1}.encode();
  const std::string first = key.encode();
  if (files_touching(db, first, last).empty()) return;
  StagedFile file(db, staging);
  file.erase(key, end);
  file.ingest();

  const rocksdb::Slice from(first);
  const rocksdb::Slice to(last);
  check_write(rocksdb::DeleteFilesInRange(&db, db.DefaultColumnFamily(), &from, &to), db.GetName());
  merge_files(db, files_touching(db, first, last));
}

}  // namespace chomp::storage
