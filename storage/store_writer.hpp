// The one writer of a store's blocks, for a single process and for a cluster.
//
// It locks its shards for as long as it lives. The manifest is locked only while it is changed, so
// that others can add holds on what is solved already.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "storage/crew.hpp"
#include "storage/shard_writer.hpp"
#include "storage/store.hpp"

namespace chomp::storage {

/// The store and the crew must outlive it. All members of a crew call the same members in turn.
class StoreWriter {
 public:
  /// Locks and verifies the store, and changes nothing. Throws StoreError if it is damaged or
  /// another process is writing it. A store that has to be made later will have `layout`.
  explicit StoreWriter(Store& store, Layout layout = {}, const Upkeep& upkeep = {},
                       const Crew& crew = kAlone);

  [[nodiscard]] const Store& store() const { return store_; }
  [[nodiscard]] Layout layout() const { return layout_; }

  /// Makes the store if need be, and finishes whatever a stopped writer left half done.
  void start();
  /// Holds `shape` in the table of its own frame, and returns that table. What is added to it goes
  /// on record as the work of `makers`. It must not be used once the writer is gone.
  std::shared_ptr<WritableTable> begin(const Shape& shape, Holder holder = Holder::User,
                                       const std::vector<Maker>& makers = {maker_on("cpu")});
  /// Lists a hold that begin() made as complete. Its blocks must be committed.
  void complete(const Shape& shape, Tally tally, Holder holder = Holder::User);
  /// Lists `hold`, which has its tally, in place of any other of that shape and holder.
  void complete(const Hold& hold);
  /// Changes the manifest in one step, and then frees what that has cut off. It works on a full
  /// disk. If a part cannot be freed without more room, its cut stays unfinished.
  void change(const std::function<void(Manifest&)>& edit);

  /// The committed blocks that overlap `span`, within one stripe. Any thread may call it.
  [[nodiscard]] std::vector<PackedBlock> read(TableId table, Span span) const;

  /// Unlocks the store, and leaves it open for reading. Call it last.
  void close();

 private:
  /// Makes the leader's manifest that of all, with `edit` applied and written if there is one.
  void agree_on_manifest(const std::function<void(Manifest&)>& edit);
  /// Writes the manifest to this member's directory, unless a copy as new is there.
  void keep_copy(const Manifest& manifest) const;
  void open_shards();
  /// Returns false if that took more room than there is.
  bool finish_cuts();

  Store& store_;
  Layout layout_;
  Upkeep upkeep_;
  const Crew& crew_;
  std::map<int, ShardWriter> shards_;  // Empty until the store is made.
};

}  // namespace chomp::storage
