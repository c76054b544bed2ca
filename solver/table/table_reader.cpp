#include "solver/table/table_reader.hpp"

#include <algorithm>
#include <utility>

namespace chomp {

TableReader::TableReader(std::shared_ptr<const Table> table, std::size_t cache_bytes)
    : table_(std::move(table)),
      solved_(table_->solved()),
      ranker_({table_->rows(), solved_ == 0 ? 0 : widest_within(table_->rows(), solved_ - 1) + 1}),
      capacity_(cache_bytes) {}

const Block& TableReader::block_at(Rank rank) {
  constexpr std::size_t kBookkeeping = 128;
  const auto found = blocks_.upper_bound(rank);
  if (found != blocks_.end() && found->second.span.contains(rank)) return found->second;
  Block block = table_->block_at(rank);
  // Starting afresh costs little: the blocks that are probed often are few.
  if (bytes_ > capacity_) {
    blocks_.clear();
    bytes_ = 0;
  }
  bytes_ += kBookkeeping + sizeof(Offset) * block.offsets.size();
  const Rank end = block.span.end;
  return blocks_.insert_or_assign(end, std::move(block)).first->second;
}

Rank TableReader::skip_n(Rank rank) {
  if (last_ == nullptr || !last_->span.contains(rank)) last_ = &block_at(rank);
  const std::vector<Offset>& offsets = last_->offsets;
  const auto next = std::lower_bound(offsets.begin(), offsets.end(), rank - last_->span.first);
  return next == offsets.end() ? last_->span.end : last_->span.first + *next;
}

}  // namespace chomp
