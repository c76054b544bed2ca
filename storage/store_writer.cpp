#include "storage/store_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "chomp/error.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"

namespace chomp::storage {
namespace {

class GrowingTable final : public ShardedTable<WritableTable> {
 public:
  GrowingTable(TableId id, const Manifest& manifest, Shards shards,
               std::map<int, ShardWriter>& writers)
      : ShardedTable(id, manifest, std::move(shards)), writers_(writers) {}

  void append(const EncodedBlock& block) override {
    layout().for_each_piece(block.span, [&](int shard, Span piece) {
      writers_.at(shard).append(id(), cut_block(block, piece));
    });
  }

  void commit() override {
    for (auto& [number, writer] : writers_) writer.commit();
  }

  void read_into(PList& list) const override {
    Span span = list.rest();
    span.end = std::min(span.end, layout().stripe_of(span.first).end);
    writers_.at(layout().shard_of(span.first))
        .for_each_block(id(), span,
                        [&](Rank first, std::string_view bytes) { list.add(first, bytes); });
    // Where there was none, this says that it is lost.
    if (list.rest().first == span.first) ShardedTable::read_into(list);
  }

 private:
  std::map<int, ShardWriter>& writers_;
};

}  // namespace

StoreWriter::StoreWriter(Store& store, Layout layout, const Upkeep& upkeep, const Crew& crew)
    : store_(store), layout_(layout), upkeep_(upkeep), crew_(crew) {
  const std::string opened = store.manifest_.id;
  agree_on_manifest({});
  if (store.manifest_.id != opened) store.shards_.clear();
  if (!store.manifest_.tables.empty()) open_shards();
}

void StoreWriter::agree_on_manifest(const std::function<void(Manifest&)>& edit) {
  const std::filesystem::path& path = store_.path_;
  std::optional<Manifest> own;
  crew_.together([&] {
    own = read_manifest(path);
    if (own) static_cast<void>(crew_.shards(path, own->layout));
    if (crew_.member() != 0 || (!own && !edit)) return;
    make_directory(path);
    DirectoryLock lock(path);
    lock.lock_briefly();
    own = read_manifest(path).value_or(Manifest::fresh(layout_));
    if (!edit) return;
    edit(*own);
    own->write_next(path);
  });
  if (crew_.members() > 1) {
    const std::string text = crew_.from_leader(own ? own->text() : "");
    const Manifest leaders = text.empty() ? Manifest{} : Manifest::parse(text);
    crew_.together([&] {
      if (!own || own->id == leaders.id) return;
      throw StoreError(fmt::format(
          "at {}, rank {} has a store that rank 0 does not have: shard-0 is missing, or is from "
          "another store; give each rank the disk that it had before",
          path.string(), crew_.member()));
    });
    if (edit) crew_.together([&] { keep_copy(leaders); });
    own = leaders;
  }
  store_.manifest_ = own.value_or(Manifest{});
  if (!store_.manifest_.id.empty()) layout_ = store_.manifest_.layout;
}

void StoreWriter::keep_copy(const Manifest& manifest) const {
  const auto is_there = [&] {
    const std::optional<Manifest> found = read_manifest(store_.path_);
    return found && found->revision >= manifest.revision;
  };
  if (is_there()) return;
  make_directory(store_.path_);
  DirectoryLock lock(store_.path_);  // Members on one machine may share this directory.
  lock.lock_briefly();
  if (!is_there()) manifest.write(store_.path_);
}

void StoreWriter::open_shards() {
  Shards opened;
  crew_.together([&] {
    const std::vector<int> numbers = crew_.shards(store_.path_, layout_);
    const auto options = rocks_options(static_cast<int>(numbers.size()));
    for (const int number : numbers) {
      const auto earlier = store_.shards_.find(number);
      const auto writer =
          shards_.try_emplace(number, ShardAddress{store_.path_, number, options}, store_.manifest_,
                              upkeep_, earlier == store_.shards_.end() ? nullptr : earlier->second);
      opened[number] = writer.first->second.shard();
    }
  });
  store_.shards_ = std::move(opened);
  agree_on_manifest({});  // Another writer may have ended just before the locks were taken.
  crew_.together([&] { store_.require_complete(); });
}

bool StoreWriter::finish_cuts() {
  const Manifest& manifest = store_.manifest_;
  // A rewrite needs room, so all that is deleted outright goes first.
  crew_.together([&] {
    for (auto& [number, shard] : shards_) shard.start(manifest);
  });
  if (manifest.unfinished_cuts.empty()) return true;
  try {
    crew_.together([&] {
      for (auto& [number, shard] : shards_) shard.reclaim_space(manifest);
    });
  } catch (const DiskFull&) {
    return false;
  }
  agree_on_manifest([](Manifest& next) { next.unfinished_cuts.clear(); });
  return true;
}

void StoreWriter::start() {
  if (store_.manifest_.id.empty()) agree_on_manifest([](Manifest&) {});
  if (shards_.empty()) open_shards();
  if (!finish_cuts()) throw DiskFull(store_.path_);
}

std::shared_ptr<WritableTable> StoreWriter::begin(const Shape& shape, Holder holder,
                                                  const std::vector<Maker>& makers) {
  start();
  const Shape frame = View::as_stored(shape).frame();
  const Rank solved = store_.solved(frame);
  agree_on_manifest([&](Manifest& next) {
    const TableId table = next.add_table(frame);
    const Hold hold = next.own_hold(shape, holder);
    next.add(hold);
    if (solved < next.end_of(hold)) next.set_makers(table, solved, makers);
  });
  return std::make_shared<GrowingTable>(store_.manifest_.table_of(frame).value(), store_.manifest_,
                                        store_.shards_, shards_);
}

void StoreWriter::complete(const Shape& shape, Tally tally, Holder holder) {
  Hold hold = store_.manifest_.own_hold(shape, holder);
  hold.tally = tally;
  complete(hold);
}

void StoreWriter::complete(const Hold& hold) {
  agree_on_manifest([&](Manifest& next) { next.settle(hold); });
  if (!store_.manifest_.unfinished_cuts.empty()) finish_cuts();
}

void StoreWriter::change(const std::function<void(Manifest&)>& edit) {
  if (shards_.empty()) open_shards();
  for (auto& [number, shard] : shards_) shard.give_up_reserve();
  agree_on_manifest(edit);
  finish_cuts();
  for (auto& [number, shard] : shards_) shard.refill_reserve();
}

std::vector<PackedBlock> StoreWriter::read(TableId table, Span span) const {
  std::vector<PackedBlock> blocks;
  shards_.at(layout_.shard_of(span.first))
      .for_each_block(table, span, [&](Rank first, std::string_view bytes) {
        blocks.push_back({first, std::string(bytes)});
      });
  return blocks;
}

void StoreWriter::close() {
  shards_.clear();
  for (const auto& [number, shard] : store_.shards_) shard->reopen();
}

}  // namespace chomp::storage
