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
// Neighbouring rows can form a band, with one shadow: that of its last row. It then also marks the
// bites that cut a row above to the last row's length or less. So those rows read only the lists
// for the lengths in between:
//
//     row 0    s s s s s s l l l l l l      s: the shadow of row 2 stands for a bite here
//     row 1    s s s s s s l l l            l: a list does
//     row 2    s s s s s s
//
// So the first rows, whose own shadows would be the largest, can do without.
//
// In a cluster, a shadow stays on the node that made it. A segment there looks back for the nearest
// length that its own node solved, and reads lists for those in between:
//
//     length of the row    0    1    2    3    4    5    6
//     solved by node       A    B    A    A    B    B    A
//     length 6 reads                      s    list list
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

struct Shadow {
  Span span;
  int top = 0;  ///< The first row of its band.
  Bitmap bits;
};

/// Any thread may call any member. A shadow is written only while nobody else can reach it: before
/// put(), or after take(). Shadows must not outlive their cache.
class ShadowCache {
 public:
  explicit ShadowCache(std::size_t capacity) : capacity_(capacity) {}

  /// A new shadow with unspecified bits, or null if there is no room for it.
  std::shared_ptr<Shadow> allocate(Span span, int top);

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

/// The rows from `top` down to `row`, which has their shadow.
struct Band {
  int top = 0;
  int row = 0;
};

/// The bites of one row that keep from `first` to `last` cells. A shadow, if any, stands for
/// `first` and all less. Each other length is a list to read.
struct RowBites {
  int row = 0;
  int first = 0;
  int last = 0;
  std::shared_ptr<const Shadow> shadow{};
};

/// Which shadows are worth keeping.
/// Immutable, so any thread may use it.
class ShadowPolicy {
 public:
  /// A row's shadow follows the row's length until it would pass tuning.shadow_positions. From
  /// there on it stands still, and P-lists supply the greater lengths. It is kept only where it
  /// replaces at least tuning.shadow_min_lists whole lists. A segment looks for one among the last
  /// tuning.shadow_look_back lengths.
  ShadowPolicy(const SegmentPlan& plan, const Tuning& tuning);

  /// Those of the fixed rows, as in tuning.bands. The slab's first row is always a band of its own.
  [[nodiscard]] std::vector<Band> bands(const Segment& segment) const;

  /// The length of `row` whose shadow the segment reads, if there is one. It may be negative.
  [[nodiscard]] int source(const Segment& segment, int row) const;
  /// Removes the shadow that `band` reads from `cache`, if it is there and serves this segment
  /// alone. In a fixed row it then has the segment's shape.
  std::shared_ptr<Shadow> take(const Segment& segment, Band band, ShadowCache& cache) const;
  /// All the bites of `band`. They start from `shadow` if that was taken, or else from one in
  /// `cache` if there is one.
  std::vector<RowBites> bites(const Segment& segment, Band band, ShadowCache& cache,
                              std::shared_ptr<const Shadow> shadow = nullptr) const;
  /// The last rank that will read this segment's shadow of `band`; nothing if it is not to be kept.
  [[nodiscard]] std::optional<Rank> last_reader(const Segment& segment, Band band) const;

 private:
  [[nodiscard]] bool is_only_reader(const Segment& segment, int row, int source) const;

  const SegmentPlan& plan_;
  std::vector<int> longest_;  // By row: the greatest length that has a shadow.
  std::vector<int> grouped_;  // By row: the greatest length at which it is a slab's first row.
  cost::Bands heights_;
  double min_lists_;
  Layout layout_;
  int look_back_;
};

}  // namespace chomp
