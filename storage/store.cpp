#include "chomp/storage/store.hpp"

#include <fmt/format.h>
#include <rocksdb/env.h>

#include <algorithm>
#include <set>

#include "chomp/solver/error.hpp"
#include "chomp/storage/sealed_file.hpp"
#include "chomp/storage/sharded_table.hpp"

namespace chomp::storage {
namespace {

namespace fs = std::filesystem;

/// Whether there is a store at `path`. Throws if there is something else, since RocksDB would write
/// into any directory and delete files in it.
bool holds_store(const fs::path& path) {
  if (!fs::exists(path)) return false;
  if (!fs::is_directory(path)) {
    throw StoreError(fmt::format("{} is not a chomp store: it is not a directory", path.string()));
  }
  const fs::path manifest = Manifest::path_in(path);
  const bool vacant = std::all_of(fs::directory_iterator(path), {}, [&](const auto& entry) {
    return entry.path() == manifest.string() + std::string(kDraftSuffix);
  });
  if (vacant) return false;
  if (fs::exists(manifest)) return true;
  throw StoreError(fmt::format(
      "{} is not a chomp store: it has other files but no {}; name a new or empty directory",
      path.string(), manifest.filename().string()));
}

/// A shard that was put back from an older copy is consistent in itself.
template <typename Shards>
void check_complete_boxes(const fs::path& path, const Manifest& manifest, const Shards& shards) {
  for (const auto& [box, tally] : manifest.boxes) {
    const StoredTable table(box.rows, manifest.layout, {shards.begin(), shards.end()});
    if (tally && widest_within(box.rows, table.solved()) < sieved_part(box).cols) {
      throw_damaged(path, fmt::format("blocks of {} are lost", to_string(box)));
    }
  }
}

}  // namespace

std::optional<Store> Store::open(const fs::path& path) {
  if (!holds_store(path)) return std::nullopt;
  return Store(path);
}

Store Store::open_existing(const fs::path& path) {
  if (holds_store(path)) return Store(path);
  throw StoreError(fmt::format("there is no store at {}: chomp solve makes one", path.string()));
}

Store::Store(const fs::path& path) : path_(path), manifest_(Manifest::read(path)) {
  if (manifest_.boxes.empty()) return;  // The shards may not be made yet.
  for (int number = 0; number < manifest_.layout.shards; ++number) {
    shards_.push_back(std::make_shared<const Shard>(path, manifest_, number));
  }
  check_complete_boxes(path, manifest_, shards_);
}

std::vector<std::shared_ptr<const Table>> Store::tables() const {
  std::set<int> heights;
  for (const BoxRecord& record : manifest_.boxes) heights.insert(record.box.rows);
  std::vector<std::shared_ptr<const Table>> tables;
  tables.reserve(heights.size());
  for (const int rows : heights) {
    tables.push_back(std::make_shared<StoredTable>(rows, manifest_.layout, shards_));
  }
  return tables;
}

std::uint64_t Store::bytes() const {
  std::uint64_t sum = 0;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(path_, fs::directory_options::follow_directory_symlink)) {
    std::error_code not_a_file;  // A directory, or a file that a writer has just removed.
    const std::uint64_t size = entry.file_size(not_a_file);
    if (!not_a_file) sum += size;
  }
  return sum;
}

StoreWriter::StoreWriter(const fs::path& path, Layout layout) : path_(path) {
  const auto lock = [this](const fs::path& directory) {
    locks_.emplace_back(std::make_unique<DirectoryLock>(directory))->lock_for_writing();
  };
  if (!holds_store(path)) fs::create_directories(path);
  lock(path);
  if (!holds_store(path)) {
    Manifest{rocksdb::Env::Default()->GenerateUniqueId(), layout, {}}.write(path);
  }
  manifest_ = Manifest::read(path);

  // Once a box is listed, every shard must be there.
  const bool fresh = manifest_.boxes.empty();
  for (int number = 0; number < manifest_.layout.shards; ++number) {
    const fs::path directory = Shard::path_in(path, number);
    if (fresh) fs::create_directory(directory);
    if (fs::exists(directory)) lock(directory);
    if (fresh) ShardWriter::create(path, manifest_, number);
    shards_.push_back(std::make_shared<ShardWriter>(path, manifest_, number));
  }
  check_complete_boxes(path, manifest_, shards_);
}

StoreWriter::~StoreWriter() = default;

BoxRecord& StoreWriter::record_of(Box box) {
  auto& boxes = manifest_.boxes;
  const auto at = std::partition_point(boxes.begin(), boxes.end(),
                                       [box](const BoxRecord& record) { return record.box < box; });
  return at != boxes.end() && at->box == box ? *at : *boxes.insert(at, {box, std::nullopt});
}

std::shared_ptr<WritableTable> StoreWriter::begin(Box box) {
  record_of(box);
  manifest_.write(path_);
  return std::make_shared<GrowingTable>(box.rows, manifest_.layout, shards_);
}

void StoreWriter::complete(Box box, Tally tally) {
  // A smaller box that was begun and left is solved now, and needs no entry of its own.
  std::erase_if(manifest_.boxes, [box](const BoxRecord& record) {
    return !record.tally && record.box.rows == box.rows && record.box.cols < box.cols;
  });
  record_of(box).tally = tally;
  manifest_.write(path_);
}

}  // namespace chomp::storage
