#include "chomp/storage/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "chomp/solver/error.hpp"
#include "chomp/storage/sealed_file.hpp"
#include "chomp/storage/sharded_table.hpp"

namespace chomp::storage {

namespace fs = std::filesystem;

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

void check_complete_boxes(const fs::path& path, const Manifest& manifest,
                          const std::function<Rank(int)>& solved) {
  for (const auto& [box, tally] : manifest.boxes) {
    if (tally && widest_within(box.rows, solved(box.rows)) < sieved_part(box).cols) {
      throw_damaged(path, fmt::format("blocks of {} are lost", to_string(box)));
    }
  }
}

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
  check_complete_boxes(path, manifest_, [this](int rows) {
    return StoredTable(rows, manifest_.layout, shards_).solved();
  });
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
  if (!holds_store(path)) fs::create_directories(path);
  locks_.emplace_back(std::make_unique<DirectoryLock>(path))->lock_for_writing();
  if (!holds_store(path)) Manifest::fresh(layout).write(path);
  manifest_ = Manifest::read(path);
  for (int number = 0; number < manifest_.layout.shards; ++number) {
    shards_.push_back(ShardWriter::open_locked(path, manifest_, number, locks_.emplace_back()));
  }
  check_complete_boxes(path, manifest_, [this](int rows) {
    return GrowingTable(rows, manifest_.layout, shards_).solved();
  });
}

StoreWriter::~StoreWriter() = default;

std::shared_ptr<WritableTable> StoreWriter::begin(Box box) {
  manifest_.begin(box);
  manifest_.write(path_);
  return std::make_shared<GrowingTable>(box.rows, manifest_.layout, shards_);
}

void StoreWriter::complete(Box box, Tally tally) {
  manifest_.complete(box, tally);
  manifest_.write(path_);
}

}  // namespace chomp::storage
