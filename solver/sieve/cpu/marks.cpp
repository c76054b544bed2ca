#include "solver/sieve/cpu/marks.hpp"

#include <algorithm>

namespace chomp {

void Marks::add(std::shared_ptr<const Shadow> shadow, Rank first) {
  const Rank from = first - shadow->span.first;
  shadows_.emplace_back(std::move(shadow), from);
}

void Marks::apply(Word* out, std::size_t count, bool blank) {
  constexpr Rank kNowhere = Rank{1} << 32U;
  Rank won_from = kNowhere;  // From here on, all pages so far were won before any list was marked.
  for (std::size_t at = 0; at < count; at += kPage) {
    const std::size_t size = std::min<std::size_t>(kPage, count - at);
    Word* const page = out + at / 64;
    if (blank && shadows_.empty()) bits::clear(page, size);
    for (bool overwrites = blank; const auto& [shadow, from] : shadows_) {
      (std::exchange(overwrites, false) ? bits::copy : bits::merge)(page, shadow->bits.data(),
                                                                    from + at, size);
    }
    if (lists_.empty()) continue;
    // Near a square, about a sixth of all marks would fall on pages that are won already.
    if (bits::live_length(page, size) > 0)
      won_from = kNowhere;
    else if (won_from == kNowhere)
      won_from = at;
    // Shadows come from the main memory, which has nothing else to do while the lists are marked.
    const std::size_t next_size = std::min(kPage, count - at - size);
    for (std::size_t i = 0; i < lists_.size(); ++i) {
      prefetch(at + size + next_size * i / lists_.size(), next_size / lists_.size());
      lists_[i].mark_below(at + size, won_from, out);
    }
  }
  clear();
}

void Marks::prefetch(Rank first, std::size_t count) const {
  for (const auto& [shadow, from] : shadows_) {
    const Word* const words = shadow->bits.data() + (from + first) / 64;
    for (std::size_t i = 0; i < count / 64; i += 8) __builtin_prefetch(words + i, 0, 2);
  }
}

void Marks::clear() {
  shadows_.clear();
  lists_.clear();
}

}  // namespace chomp
