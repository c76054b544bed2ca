#include "solver/table/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "chomp/error.hpp"

namespace chomp {

Shape Table::begun() const {
  const Rank end = solved();
  return frame().cut_to(end == 0 ? 0 : frame().widest_within(end - 1) + 1);
}

Block Table::block_at(Rank rank) const {
  Block block = find_block(rank);
  if (!block.span.contains(rank)) {
    throw StoreError(fmt::format(
        "the store is damaged: no block holds rank {} of the positions of {} rows", rank, rows()));
  }
  return block;
}

void Table::read_into(PList& list) const {
  const Block block = block_at(list.rest().first);
  list.add(block.span.first, encode_blocks(block.span, block.span.first, block.offsets)[0].bytes);
}

Block Table::block_from(Rank first) const {
  Block block = block_at(first);
  if (block.span.first != first) {
    throw StoreError(fmt::format("the store is damaged: blocks overlap at rank {}", first));
  }
  return block;
}

Rank MemoryTable::solved() const {
  const std::shared_lock lock(mutex_);
  return blocks_.empty() ? 0 : blocks_.back().span.end;
}

std::optional<Tally> MemoryTable::known_tally(Rank end) const {
  const std::shared_lock lock(mutex_);
  Tally sum;
  for (const EncodedBlock& block : blocks_) {
    sum += block.tally;
    if (block.span.end == end) return sum;
  }
  return std::nullopt;
}

void MemoryTable::append(const EncodedBlock& block) {
  const Rank end = solved();
  if (block.span.end <= end) return;
  const std::scoped_lock lock(mutex_);
  blocks_.push_back(cut_block(block, {end, block.span.end}));
}

void MemoryTable::read_into(PList& list) const {
  const EncodedBlock* const block = block_before(list.rest().first);
  if (block == nullptr) return Table::read_into(list);
  list.add(block->span.first, block->bytes);
}

const EncodedBlock* MemoryTable::block_before(Rank rank) const {
  const std::shared_lock lock(mutex_);
  const auto after = std::ranges::partition_point(
      blocks_, [&](const EncodedBlock& block) { return block.span.first <= rank; });
  return after == blocks_.begin() ? nullptr : &after[-1];
}

Block MemoryTable::find_block(Rank rank) const {
  const EncodedBlock* const block = block_before(rank);
  return block == nullptr ? Block{} : decode_block(block->span.first, block->bytes);
}

}  // namespace chomp
