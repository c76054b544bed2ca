#include "library/answers/watched_table.hpp"

#include <algorithm>
#include <utility>

namespace chomp {

WatchedTable::WatchedTable(std::shared_ptr<WritableTable> table, const Shape& shape,
                           Watcher watcher)
    : table_(std::move(table)),
      ranker_(shape),
      watcher_(std::move(watcher)),
      appended_(table_->solved()),
      sum_(table_->known_tally(appended_)) {}

std::optional<Tally> WatchedTable::known_tally(Rank end) const {
  const std::scoped_lock lock(mutex_);
  const auto found = tallies_.find(end);
  return found == tallies_.end() ? table_->known_tally(end) : found->second;
}

void WatchedTable::append(const EncodedBlock& block) {
  table_->append(block);
  const int rows = ranker_.box().rows;
  while (sum_ && appended_ < block.span.end) {
    const Rank slice_end = ranker_.size(rows, ranker_.first_row(rows, appended_));
    const Span piece{appended_, std::min(slice_end, block.span.end)};
    *sum_ += piece == block.span ? block.tally : cut_block(block, piece).tally;
    appended_ = piece.end;
    if (appended_ < slice_end) return;
    const std::scoped_lock lock(mutex_);
    tallies_[appended_] = *sum_;
  }
}

void WatchedTable::commit() {
  table_->commit();
  watcher_(shared_from_this());
}

}  // namespace chomp
