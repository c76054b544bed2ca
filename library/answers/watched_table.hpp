// A table that tells a watcher of each commit, so that results can be read while a solve goes on.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "solver/table/table.hpp"

namespace chomp {

/// Gets the table after each commit, on the solving thread. It may throw to stop the solve.
using Watcher = std::function<void(const std::shared_ptr<const Table>&)>;

/// It adds up the blocks as they pass, and so knows the tally of each width that they complete.
class WatchedTable final : public WritableTable, public std::enable_shared_from_this<WatchedTable> {
 public:
  /// `table` is to be extended to `shape`.
  WatchedTable(std::shared_ptr<WritableTable> table, const Shape& shape, Watcher watcher);

  [[nodiscard]] const Shape& frame() const override { return table_->frame(); }
  [[nodiscard]] Rank solved() const override { return table_->solved(); }
  [[nodiscard]] std::optional<Tally> known_tally(Rank end) const override;
  void read_into(PList& list) const override { table_->read_into(list); }
  void append(const EncodedBlock& block) override;
  void commit() override;

 private:
  [[nodiscard]] Block find_block(Rank rank) const override { return table_->block_at(rank); }

  std::shared_ptr<WritableTable> table_;
  Ranker ranker_;
  Watcher watcher_;
  Rank appended_;
  std::optional<Tally> sum_;  // Of the ranks below appended_, if the table knew its own.
  mutable std::mutex mutex_;  // Guards the member below.
  std::map<Rank, Tally> tallies_;
};

}  // namespace chomp
