#include "solver/table/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"

namespace chomp {

void Excerpt::restart(Span span) {
  origin_ = span.first;
  rest_ = span;
  offsets_.clear();
}

void Excerpt::add(const Block& block) {
  if (!block.span.contains(rest_.first)) report_gap();
  const Rank first = block.span.first;
  const auto begin = std::ranges::lower_bound(block.offsets, rest_.first - first);
  const auto end = std::lower_bound(begin, block.offsets.end(), rest_.end - first);
  const auto shift = static_cast<Offset>(first - origin_);
  const auto added = offsets_.insert(offsets_.end(), begin, end);
  std::for_each(added, offsets_.end(), [shift](Offset& offset) { offset += shift; });
  rest_.first = std::min(block.span.end, rest_.end);
}

void Excerpt::add(Rank first, std::string_view bytes) {
  decode_block(first, bytes, decoded_);
  add(decoded_);
}

std::span<const Offset> Excerpt::offsets() const {
  if (rest_.size() > 0) report_gap();
  return offsets_;
}

void Excerpt::report_gap() const {
  throw StoreError(fmt::format("the store is damaged: no block holds rank {}", rest_.first));
}

}  // namespace chomp
