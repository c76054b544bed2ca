// Which dense shadows are worth keeping. The choice changes the time and memory of a solve, never
// its result.
#pragma once

#include <optional>
#include <vector>

#include "chomp/solver/sieve/segments.hpp"
#include "chomp/solver/sieve/tuning.hpp"

namespace chomp {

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

}  // namespace chomp
