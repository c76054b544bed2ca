#include "storage/store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <utility>

#include "chomp/error.hpp"
#include "storage/errors.hpp"
#include "storage/manifest.hpp"
#include "storage/rocks.hpp"

namespace chomp::storage {
namespace {

namespace fs = std::filesystem;

/// One table, seen across all the shards of a store.
template <typename Interface>
class ShardedTable : public Interface {
 public:
  ShardedTable(TableId id, Shape frame, const Manifest& manifest,
               std::vector<std::shared_ptr<Shard>> shards)
      : id_(id), frame_(std::move(frame)), layout_(manifest.layout), shards_(std::move(shards)) {
    if (manifest.unfinished_cuts.contains(id)) cut_ = manifest.unfinished_cuts.at(id);
  }

  [[nodiscard]] const Shape& frame() const override { return frame_; }

  /// The first rank that its shard lacks.
  [[nodiscard]] Rank solved() const override {
    Rank end = cut_;
    for (const auto& shard : shards_) {
      end = std::min(end, layout_.next_in(shard->number(), shard->extent(id_).end));
    }
    return end;
  }

  [[nodiscard]] std::optional<Tally> known_tally(Rank end) const override {
    if (end != solved()) return std::nullopt;
    Tally sum;
    for (const auto& shard : shards_) {
      const Extent extent = shard->extent(id_);
      if (extent.end > end) return std::nullopt;
      sum += extent.tally;
    }
    return sum;
  }

 protected:
  [[nodiscard]] TableId id() const { return id_; }
  [[nodiscard]] Layout layout() const { return layout_; }

 private:
  [[nodiscard]] Block find_block(Rank rank) const override {
    return shards_[layout_.shard_of(rank)]->find_block(id_, rank);
  }

  TableId id_;
  Shape frame_;
  Layout layout_;
  std::vector<std::shared_ptr<Shard>> shards_;
  Rank cut_ = ~Rank{0};
};

using StoredTable = ShardedTable<Table>;

/// It must not be used once the writers are gone.
class GrowingTable final : public ShardedTable<WritableTable> {
 public:
  GrowingTable(TableId id, Shape frame, const Manifest& manifest,
               std::vector<std::shared_ptr<Shard>> shards, std::deque<ShardWriter>& writers)
      : ShardedTable(id, std::move(frame), manifest, std::move(shards)), writers_(writers) {}

  void append(const EncodedBlock& block) override {
    layout().for_each_piece(block.span, [&](int shard, Span piece) {
      writers_[shard].append(id(), cut_block(block, piece));
    });
  }

  void commit() override {
    for (ShardWriter& writer : writers_) writer.commit();
  }

  void read_into(Excerpt& excerpt) const override {
    Span span = excerpt.rest();
    span.end = std::min(span.end, layout().stripe_of(span.first).end);
    writers_[layout().shard_of(span.first)].for_each_block(
        id(), span, [&](Rank first, std::string_view bytes) { excerpt.add(first, bytes); });
    // Where there was none, this says that it is lost.
    if (excerpt.rest().first == span.first) ShardedTable::read_into(excerpt);
  }

 private:
  std::deque<ShardWriter>& writers_;
};

}  // namespace

std::optional<Manifest> read_manifest(const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  if (!fs::is_directory(path)) {
    throw StoreError(fmt::format("{} is not a chomp store: it is not a directory", path.string()));
  }
  const fs::path manifest = Manifest::path_in(path);
  const bool vacant = std::all_of(fs::directory_iterator(path), {}, [&](const auto& entry) {
    return entry.path() == manifest.string() + std::string(kDraftSuffix) ||
           entry.path().filename() == kLockFile;
  });
  if (vacant) return std::nullopt;
  if (fs::exists(manifest)) return Manifest::read(path);
  throw StoreError(fmt::format(
      "{} is not a chomp store: it has other files but no {}; name a new or empty directory",
      path.string(), manifest.filename().string()));
}

void check_complete(const fs::path& path, const Manifest& manifest,
                    const std::function<Rank(TableId)>& solved) {
  for (const auto& [shape, table, tally] : manifest.records) {
    if (tally && solved(table) < View::sieved_part(shape).size().value_or(~Rank{0})) {
      throw_damaged(path, fmt::format("blocks of {} are lost", to_string(shape)));
    }
  }
}

std::vector<std::int64_t> Store::stamp() const {
  std::vector<std::int64_t> stamp;
  // The clock of a file system is too coarse to tell two quick writes apart by itself.
  const auto add = [&stamp](const fs::path& file) {
    struct stat status {};
    stat(file.c_str(), &status);
    stamp.insert(stamp.end(), {static_cast<std::int64_t>(status.st_ino), status.st_size,
                               status.st_mtim.tv_sec, status.st_mtim.tv_nsec});
  };
  add(Manifest::path_in(path_));
  for (int number = 0; number < manifest_.layout.shards; ++number) {
    add(Extents::path_in(ShardAddress{path_, number, nullptr}.directory()));
  }
  return stamp;
}

Store::Store(fs::path path) : path_(std::move(path)) {
  // A drop may take blocks away after the manifest has been read.
  while (true) {
    try {
      read();
      return;
    } catch (const StoreError&) {
      if (stamp_.empty() || is_current()) throw;
    }
  }
}

void Store::read() {
  stamp_.clear();
  shards_.clear();
  // The manifest says which files to stamp, and has to be read again after that.
  manifest_ = read_manifest(path_).value_or(Manifest{});
  stamp_ = stamp();
  manifest_ = read_manifest(path_).value_or(Manifest{});
  if (manifest_.records.empty()) return;  // The shards may not be made yet.
  const auto options = rocks_options(manifest_.layout.shards);
  for (int number = 0; number < manifest_.layout.shards; ++number) {
    shards_.push_back(std::make_shared<Shard>(ShardAddress{path_, number, options}, manifest_));
  }
  require_complete();
}

void Store::require_complete() const {
  const std::map<TableId, Shape> frames = manifest_.frames();
  check_complete(path_, manifest_, [&](TableId id) {
    return StoredTable(id, frames.at(id), manifest_, shards_).solved();
  });
}

const Store& Store::require_present() const {
  if (!manifest_.id.empty()) return *this;
  throw StoreError(fmt::format("there is no store at {}: chomp solve makes one", path_.string()));
}

bool Store::is_current() const {
  return stamp_ == stamp();
}

Tables Store::tables() const {
  Tables tables;
  for (const auto& [id, frame] : manifest_.frames()) {
    tables.push_back(std::make_shared<StoredTable>(id, frame, manifest_, shards_));
  }
  return tables;
}

Rank Store::solved(const Shape& frame) const {
  for (const auto& table : tables()) {
    if (table->frame() == frame) return table->solved();
  }
  return 0;
}

std::optional<View> Store::find(const Shape& shape) const {
  std::optional<View> view = View::find(tables(), shape);
  if (!view) return view;
  const auto record =
      std::ranges::find(manifest_.records, View::as_stored(shape), &ShapeRecord::shape);
  if (record == manifest_.records.end()) return view;
  if (record->tally) view->record_tally(*record->tally);
  const bool uncounted = !record->tally && view->table()->frame() == record->shape.frame();
  return uncounted ? std::nullopt : view;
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

StoreWriter::StoreWriter(Store& store, Layout layout, const Upkeep& upkeep) : store_(store) {
  const fs::path& path = store.path_;
  if (!read_manifest(path)) make_directory(path);
  lock_.emplace(path).lock_for_writing();
  const std::optional<Manifest> found = read_manifest(path);
  const Manifest manifest = found ? *found : Manifest::fresh(layout);
  if (!found) manifest.write(path);

  const bool reuse = manifest.id == store.manifest_.id && !store.shards_.empty();
  const auto options = rocks_options(manifest.layout.shards);
  std::vector<std::shared_ptr<Shard>> shards;
  for (int number = 0; number < manifest.layout.shards; ++number) {
    shards_.emplace_back(ShardAddress{path, number, options}, manifest, upkeep,
                         reuse ? store.shards_[number] : nullptr);
    shards.push_back(shards_.back().shard());
  }
  store.manifest_ = manifest;
  store.shards_ = std::move(shards);
  store.require_complete();
}

void StoreWriter::write(const Manifest& manifest) {
  manifest.write(store_.path_);
  store_.manifest_ = manifest;
}

Manifest StoreWriter::start() {
  Manifest manifest = store_.manifest_;
  for (ShardWriter& shard : shards_) shard.start(manifest);
  manifest.unfinished_cuts.clear();
  return manifest;
}

void StoreWriter::cut_back(const std::optional<Cut>& cut) {
  if (cut) {
    Manifest manifest = start();
    manifest.cut_back(*cut);
    write(manifest);
  }
  write(start());
}

std::shared_ptr<WritableTable> StoreWriter::begin(const Shape& shape) {
  Manifest manifest = start();
  const TableId id = manifest.begin(shape);
  write(manifest);
  return std::make_shared<GrowingTable>(id, manifest.frames().at(id), manifest, store_.shards_,
                                        shards_);
}

void StoreWriter::complete(const Shape& shape, Tally tally) {
  Manifest manifest = store_.manifest_;
  manifest.complete(shape, tally);
  write(manifest);
}

void StoreWriter::close() {
  shards_.clear();
  lock_.reset();
  for (const auto& shard : store_.shards_) shard->reopen();
}

}  // namespace chomp::storage
