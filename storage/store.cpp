#include "storage/store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "chomp/error.hpp"
#include "storage/directory_lock.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"
#include "storage/sealed.hpp"

namespace chomp::storage {
namespace {

namespace fs = std::filesystem;

using StoredTable = ShardedTable<Table>;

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
  read();
}

Store Store::unread(fs::path path) {
  Store store;
  store.path_ = std::move(path);
  return store;
}

void Store::read() {
  // A drop may take blocks away after the manifest has been read.
  while (true) {
    try {
      return read_once();
    } catch (const StoreError&) {
      if (stamp_.empty() || is_current()) throw;
    }
  }
}

void Store::read_once() {
  stamp_.clear();
  shards_.clear();
  // The manifest says which files to stamp, and has to be read again after that.
  manifest_ = read_manifest(path_).value_or(Manifest{});
  stamp_ = stamp();
  manifest_ = read_manifest(path_).value_or(Manifest{});
  if (manifest_.tables.empty()) return;  // The shards may not be made yet.
  const auto options = rocks_options(manifest_.layout.shards);
  for (int number = 0; number < manifest_.layout.shards; ++number) {
    shards_[number] = std::make_shared<Shard>(ShardAddress{path_, number, options}, manifest_);
  }
  require_complete();
}

void Store::require_complete() const {
  for (const auto& [id, record] : manifest_.tables) {
    const Rank end = manifest_.needed(id, [](const Hold& hold) { return hold.tally.has_value(); });
    if (table(id)->solved() < end) {
      const Shape lost = record.frame.cut_to(record.frame.widest_within(end));
      throw_damaged(path_, fmt::format("blocks of {} are lost", to_string(lost)));
    }
  }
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
  for (const auto& [id, record] : manifest_.tables) tables.push_back(table(id));
  return tables;
}

std::shared_ptr<const Table> Store::table(TableId id) const {
  return std::make_shared<StoredTable>(id, manifest_, shards_);
}

Rank Store::solved(const Shape& frame) const {
  const std::optional<TableId> id = manifest_.table_of(frame);
  return id ? table(*id)->solved() : 0;
}

std::optional<View> Store::with_recorded_tally(std::optional<View> view) const {
  if (!view) return view;
  const Shape stored = View::as_stored(view->shape());
  for (const Hold& hold : manifest_.holds) {
    if (hold.tally && hold.shape == stored) view->record_tally(*hold.tally);
  }
  return view;
}

std::optional<View> Store::find(const Shape& shape) const {
  return with_recorded_tally(View::find(tables(), shape));
}

std::optional<View> Store::find_held(const Shape& shape, Holder holder) const {
  Tables held;
  for (const Hold& hold : manifest_.holds) {
    const bool is_within = hold.shape.contains(shape) || hold.shape.contains(shape.transposed());
    if (hold.holder == holder && is_within) held.push_back(table(hold.table));
  }
  return with_recorded_tally(View::find(held, shape));
}

std::uint64_t Store::bytes_of_files(std::string_view ending) const {
  std::uint64_t sum = 0;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(path_, fs::directory_options::follow_directory_symlink)) {
    std::error_code not_a_file;  // A directory, or a file that a writer has just removed.
    const std::uint64_t size = entry.file_size(not_a_file);
    if (!not_a_file && entry.path().native().ends_with(ending)) sum += size;
  }
  return sum;
}

bool Store::try_hold(const View& view, Holder holder, std::optional<Tally> tally) {
  {
    DirectoryLock lock(path_);
    lock.lock_briefly();
    if (Manifest next = Manifest::read(path_); next.text() == manifest_.text()) {
      Hold hold = next.hold_on(view, holder);
      hold.tally = tally;
      next.add(hold);
      next.write_next(path_);
      manifest_ = std::move(next);
      return true;
    }
  }
  read();
  return false;
}

}  // namespace chomp::storage
