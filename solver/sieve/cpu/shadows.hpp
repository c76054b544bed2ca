// Dense shadows of fixed rows, handed from a segment to those with that row longer.
//
// The shadow of a row over a segment marks its P-positions and all that a bite in that row wins.
// One pass over it replaces a P-list for every shorter length of the row, which on narrow boards
// is hundreds. Here a shadow has room for the lengths up to 3:
//
//     length of the row    0    1    2    3    4    5    6
//     shadow               s -> s -> s -> s                      each is made from the one before
//     length 3 reads                 s                           and is its only reader
//     length 6 reads                      s    list list         as do 4 and 5, so s has to stay
//
// Shadows are only a cache: a segment that finds none reads the lists. So which are kept changes
// the time and memory of a solve, never its result.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "solver/sieve/segments.hpp"
#include "solver/sieve/tuning.hpp"

namespace chomp {

/// Which shadows are worth keeping.
/// Immutable, so any thread may use it.
class ShadowPolicy {
 public:
  /// A row's shadow follows the row's length until it would pass tuning.shadow_positions. From
  /// there on it stands still, and P-lists supply the greater lengths. It is kept only where it
  /// replaces at least tuning.shadow_min_lists whole lists. It never leaves its node.
  ShadowPolicy(const SegmentPlan& plan, const Tuning& tuning);

  /// The length of `row` at which to look for a shadow; -1 if there is none to look for.
  [[nodiscard]] int length_to_read(const Segment& segment, int row) const;
  /// Whether the shadow at that length serves this segment alone. In a fixed row it then has the
  /// segment's shape.
  [[nodiscard]] bool is_only_reader(const Segment& segment, int row) const;
  /// The last rank that will read this segment's shadow of `row`; nothing if it is not to be kept.
  [[nodiscard]] std::optional<Rank> last_reader(const Segment& segment, int row) const;

 private:
  const SegmentPlan& plan_;
  std::vector<int> longest_;  // By row: the greatest length that has a shadow.
  double min_lists_;
  Layout layout_;
};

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
