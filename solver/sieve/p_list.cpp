#include "chomp/solver/sieve/p_list.hpp"

#include <algorithm>
#include <bit>

namespace chomp {
namespace {

constexpr Rank kPage = Rank{1} << 16U;

/// Rounds up to one of 16 sizes between powers of two. With lists of every size coming and going,
/// glibc's search for a free chunk took an eighth of a large solve.
std::size_t size_class(std::size_t count) {
  const std::size_t step = std::max<std::size_t>(1, std::bit_floor(count) / 16);
  return (count + step - 1) / step * step;
}

}  // namespace

PList::PList(Span span, std::span<const Offset> offsets)
    : span_(span), page_starts_(span.size() / kPage + 2) {
  offsets_.reserve(size_class(offsets.size()));
  offsets_.assign(offsets.begin(), offsets.end());
  auto start = offsets.begin();
  for (std::size_t page = 1; page < page_starts_.size(); ++page) {
    start = std::lower_bound(start, offsets.end(), page * kPage);
    page_starts_[page] = static_cast<std::uint32_t>(start - offsets.begin());
  }
}

PList PList::load(Span span, const std::function<Block(Rank)>& block_at) {
  std::vector<Offset> offsets;
  for (Rank at = span.first; at < span.end;) {
    const Block block = block_at(at);
    const Rank origin = block.span.first;
    const auto begin = std::lower_bound(block.offsets.begin(), block.offsets.end(), at - origin);
    const auto end = std::lower_bound(begin, block.offsets.end(), span.end - origin);
    const auto shift = static_cast<Offset>(origin - span.first);
    const auto added = offsets.insert(offsets.end(), begin, end);
    std::for_each(added, offsets.end(), [shift](Offset& offset) { offset += shift; });
    at = block.span.end;
  }
  return {span, offsets};
}

std::size_t PList::bytes() const {
  constexpr std::size_t kBookkeeping = 256;  // This object, its allocations and its cache entry.
  return kBookkeeping + 4 * page_starts_.size() + 2 * offsets_.capacity();
}

std::size_t PList::count_below(Rank offset) const {
  if (offset == 0) return 0;
  if (offset == span_.size()) return offsets_.size();
  const Rank page = offset / kPage;
  return std::lower_bound(offsets_.begin() + page_starts_[page],
                          offsets_.begin() + page_starts_[page + 1], offset % kPage) -
         offsets_.begin();
}

void PList::mark(Span part, Word* out) const {
  const Rank from = part.first - span_.first;
  const std::size_t end = count_below(part.end - span_.first);
  std::size_t begin = count_below(from);
  for (Rank page = from / kPage; begin < end; ++page) {
    const std::size_t page_end = std::min<std::size_t>(page_starts_[page + 1], end);
    bits::set_each(out, std::span(offsets_).subspan(begin, page_end - begin),
                   static_cast<std::ptrdiff_t>(page * kPage - from));
    begin = page_end;
  }
}

}  // namespace chomp
