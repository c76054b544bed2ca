// Dense shadows of fixed rows, handed from a segment to those with that row longer.
//
// The shadow of a row over a segment marks its P-positions and all that a bite in that row wins.
// One pass over it replaces a P-list for every shorter length of the row, which on narrow boards
// is hundreds. It is only a cache: a segment that finds no shadow reads the lists.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "chomp/solver/dense/bitmap.hpp"

namespace chomp {

struct Shadow {
  Span span;
  Bitmap bits;
};

/// Any thread may call any member. A shadow is written only while nobody else can reach it: before
/// put(), or after take(). Shadows must not outlive their cache.
class ShadowCache {
 public:
  explicit ShadowCache(std::size_t capacity) : capacity_(capacity) {}

  /// A new shadow with unspecified bits, or null if there is no room for it.
  std::shared_ptr<Shadow> allocate(Span span);

  /// Offers `shadow` until every rank up to `last_reader` is solved.
  void put(Rank segment, int row, std::shared_ptr<Shadow> shadow, Rank last_reader);
  /// Null if there is none.
  std::shared_ptr<const Shadow> find(Rank segment, int row);
  /// Removes a shadow, for its only reader. Null if there is none.
  std::shared_ptr<Shadow> take(Rank segment, int row);
  /// Drops the shadows whose readers all lie below `solved`.
  void expire(Rank solved);

 private:
  using Key = std::pair<Rank, int>;

  std::size_t capacity_;
  std::atomic<std::size_t> bytes_{0};
  std::mutex mutex_;  // Guards the members below.
  std::map<Key, std::shared_ptr<Shadow>> shadows_;
  std::multimap<Rank, Key> expiry_;
};

}  // namespace chomp
