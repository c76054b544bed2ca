#include "solver/table/table_reader.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace chomp {

TableReader::TableReader(std::shared_ptr<const Table> table, std::size_t cache_bytes)
    : table_(std::move(table)),
      solved_(table_->solved()),
      ranker_(table_->begun()),
      capacity_(cache_bytes),
      hints_(std::bit_floor(std::min<Rank>(solved_ >> 15U, cache_bytes >> 10U) + 1)) {}

const Block& TableReader::block_at(Rank rank) {
  constexpr std::size_t kBookkeeping = 128;
  const auto found = blocks_.upper_bound(rank);
  if (found != blocks_.end() && found->second.span.contains(rank)) return found->second;
  Block block = table_->block_at(rank);
  // Starting afresh costs little: the blocks that are probed often are few.
  if (bytes_ > capacity_) {
    blocks_.clear();
    std::ranges::fill(hints_, nullptr);
    bytes_ = 0;
  }
  bytes_ += kBookkeeping + sizeof(Offset) * block.offsets.size();
  const Rank end = block.span.end;
  return blocks_.insert_or_assign(end, std::move(block)).first->second;
}

Rank TableReader::skip_n(Rank rank) {
  const Block*& block = hints_[(rank >> 16U) & (hints_.size() - 1)];
  if (block == nullptr || !block->span.contains(rank)) block = &block_at(rank);
  const std::vector<Offset>& offsets = block->offsets;
  const auto next = std::lower_bound(offsets.begin(), offsets.end(), rank - block->span.first);
  return next == offsets.end() ? block->span.end : block->span.first + *next;
}

}  // namespace chomp
