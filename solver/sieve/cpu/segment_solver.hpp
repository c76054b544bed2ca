// Solving one segment. It is a pure function of the P-lists of earlier segments, which is what
// allows threads, resuming and working from disk.
//
// The positions won by a bite in a fixed row are gathered by the length j that the row keeps:
//
//     for j in 0, 1, ...:
//         widen won to rows of length j, while the slab's rows can be that long
//         for each fixed row longer than j: mark in won the P-positions of that child
//
// The dense sieve then deals with the bites inside the slab.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/dense/dense_sieve.hpp"
#include "solver/sieve/cpu/marks.hpp"
#include "solver/sieve/list_cache.hpp"
#include "solver/sieve/segments.hpp"

namespace chomp {

/// Holds scratch space, so each thread needs its own.
class SegmentSolver {
 public:
  SegmentSolver(const SegmentPlan& plan, const ShadowPolicy& policy, ShadowCache& shadows,
                ListCache& lists);

  /// The P-positions of `segment`, counted from its start and valid until the next call. Its
  /// dependencies must be solved.
  std::span<const Offset> solve(const Segment& segment);

 private:
  struct KeptShadow {
    int row = 0;
    Rank last_reader = 0;
    std::shared_ptr<Shadow> shadow;
  };

  std::vector<RowBites> bites_of(const Segment& segment, Band band);
  /// The shadow of `band` over the segment, or null if there is no room for it.
  std::shared_ptr<Shadow> advance_shadow(const Segment& segment, Band band);
  /// Writes to `out` what `bites` win, widened to rows of length `width`, and what waits in marks_.
  void gather(const Segment& segment, std::span<const RowBites> bites, int width, Word* out);

  const SegmentPlan& plan_;
  const ShadowPolicy& policy_;
  ShadowCache& shadows_;
  ListCache& lists_;
  DenseSieve dense_;
  Marks marks_;  // Those at the full width.
  Marks narrower_;
  Bitmap won_;
  Bitmap slab_shadow_;  // For one that is not kept.
};

}  // namespace chomp
