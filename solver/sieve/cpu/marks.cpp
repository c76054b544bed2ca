#include "solver/sieve/cpu/marks.hpp"

#include <algorithm>

namespace chomp {

void Marks::add(std::shared_ptr<const Shadow> shadow, Rank first) {
  const Rank from = first - shadow->span.first;
  shadows_.emplace_back(std::move(shadow), from);
}

void Marks::apply(Word* out, std::size_t count, bool blank) {
  bool last_is_won = true;
  for (std::size_t at = 0; at < count; at += PList::kPage) {
    const std::size_t size = std::min<std::size_t>(PList::kPage, count - at);
    Word* const page = out + at / 64;
    if (blank && shadows_.empty()) bits::clear(page, size);
    for (bool overwrites = blank; const auto& [shadow, from] : shadows_) {
      (std::exchange(overwrites, false) ? bits::copy : bits::merge)(page, shadow->bits.data(),
                                                                    from + at, size);
    }
    if (lists_.empty()) continue;
    // Near a square, about a sixth of all marks would fall on pages that are won already.
    const bool is_won = bits::live_length(page, size) == 0;
    if (std::exchange(last_is_won, is_won) && is_won) {
      for (PList::Marker& list : lists_) list.skip_page();
    } else {
      for (PList::Marker& list : lists_) list.mark_page(out);
    }
  }
  for (PList::Marker& list : lists_) list.mark_page(out);
  clear();
}

void Marks::clear() {
  shadows_.clear();
  lists_.clear();
}

}  // namespace chomp
