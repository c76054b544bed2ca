// Uniting shadows and lists in one bitmap. They take turns on each page of it, so that the page
// stays in the first-level cache for all of them.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "solver/sieve/cpu/shadows.hpp"
#include "solver/sieve/list_cache.hpp"

namespace chomp {

class Marks {
 public:
  static constexpr std::size_t kPage = 1U << 17U;

  /// Its bits from the rank `first` on.
  void add(std::shared_ptr<const Shadow> shadow, Rank first);
  void add(ListCache::List list, Span part) { lists_.emplace_back(std::move(list), part); }

  /// Whether it holds as many lists as one thread may keep out of the cache's reach.
  [[nodiscard]] bool is_full() const { return lists_.size() >= kMostLists; }
  /// Adds them all to the first `count` bits of `out`, or overwrites those if they are `blank`.
  /// Then it is empty again.
  void apply(Word* out, std::size_t count, bool blank);
  void clear();

 private:
  static constexpr std::size_t kMostLists = 12;

  void prefetch(Rank first, std::size_t count) const;

  std::vector<std::pair<std::shared_ptr<const Shadow>, Rank>> shadows_;
  std::vector<PList::Marker> lists_;
};

}  // namespace chomp
