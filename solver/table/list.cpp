#include "solver/table/list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "chomp/error.hpp"
#include "solver/table/block.hpp"

namespace chomp {
namespace {

/// Rounds up to one of 16 sizes between powers of two. With lists of every size coming and going,
/// glibc's search for a free chunk took an eighth of a large solve.
std::size_t size_class(std::size_t bytes) {
  const std::size_t step = std::max<std::size_t>(1, std::bit_floor(bytes) / 16);
  return (bytes + step - 1) / step * step;
}

[[noreturn]] void report_gap(Rank rank) {
  throw StoreError(fmt::format("the store is damaged: no block holds rank {}", rank));
}

}  // namespace

PList::PList(Span span, std::size_t bytes) : span_(span), covered_{span.first, span.first} {
  blocks_.reserve(size_class(bytes + codec::kSlack));
}

std::size_t PList::bytes() const {
  constexpr std::size_t kBookkeeping = 256;  // This object, its allocations and its cache entry.
  return kBookkeeping + blocks_.capacity();
}

void PList::add(Rank first, std::string_view block) {
  if (!is_elias_fano(block)) {
    const Block old = decode_block(first, block);
    return add(first, encode_blocks(old.span, first, old.offsets).front().bytes);
  }
  const Span span = span_of_block(first, block);
  if (!span.contains(covered_.end)) report_gap(covered_.end);
  if (blocks_.empty()) covered_ = {first, first};
  if (first != covered_.end) {
    throw StoreError(fmt::format("the store is damaged: blocks overlap at rank {}", covered_.end));
  }
  constexpr std::size_t kBytesForStart = 16 << 10U;
  if (blocks_.size() >= kBytesForStart * (starts_.size() + 1)) {
    starts_.push_back({first, blocks_.size()});
  }
  covered_.end = span.end;
  blocks_ += block;
  if (rest().size() == 0) blocks_.append(codec::kSlack, '\0');
}

PList::Marker::Marker(std::shared_ptr<const PList> list, Span part)
    : list_(std::move(list)), part_(part), later_(list_->blocks_) {
  if (list_->rest().size() > 0) report_gap(list_->rest().first);
  const auto after = std::ranges::upper_bound(list_->starts_, part.first, {}, &Start::first);
  const Start start = after == list_->starts_.begin() ? Start{list_->covered_.first, 0} : after[-1];
  later_.remove_prefix(start.byte);
  for (open_block(start.first); block_.end <= part.first;) open_block(block_.end);
  place_ = codec::advance(streams_, {}, part.first - block_.first);
}

void PList::Marker::open_block(Rank first) {
  const CodedBlock block = take_block(later_);
  block_ = {first, first + block.ranks};
  streams_ = block.streams;
  place_ = {};
}

void PList::Marker::mark_below(Rank limit, Rank set_from, std::uint64_t* out) {
  const Rank end = part_.first + limit;
  const auto mark_to = [&](std::size_t end_word) {
    if (block_.first + place_.least(streams_) >= part_.first + set_from) return;
    codec::mark(streams_, place_, end_word, static_cast<Offset>(block_.first - part_.first),
                static_cast<Offset>(part_.size()), reinterpret_cast<std::uint8_t*>(out));
  };
  for (; block_.end < end; open_block(block_.end)) mark_to(streams_.words());
  const bool is_last = end == part_.end;
  const Rank beyond = is_last ? Rank{1} << streams_.low_bits : 0;
  const codec::Place next = codec::advance(streams_, place_, end - block_.first + beyond);
  mark_to(is_last ? std::min(next.word + 1, streams_.words()) : next.word);
  place_ = next;
}

}  // namespace chomp
