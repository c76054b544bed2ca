#include "solver/sieve/cpu/segment_solver.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace chomp {

SegmentSolver::SegmentSolver(const SegmentPlan& plan, const ShadowPolicy& policy,
                             ShadowCache& shadows, ListCache& lists)
    : plan_(plan),
      policy_(policy),
      shadows_(shadows),
      lists_(lists),
      dense_(plan.ranker(), plan.leaves(), plan.limit()),
      won_(plan.limit()),
      slab_shadow_(plan.limit()) {}

std::span<const Offset> SegmentSolver::solve(const Segment& segment) {
  std::vector<KeptShadow> kept;
  std::vector<RowBites> others;
  for (const Band band : policy_.bands(segment)) {
    const auto last_reader = policy_.last_reader(segment, band);
    if (auto shadow = last_reader ? advance_shadow(segment, band) : nullptr) {
      kept.push_back({band.row, *last_reader, std::move(shadow)});
      for (int row = band.top; row < band.row; ++row) {
        others.push_back({row, segment.rows[band.row] + 1, segment.rows[row] - 1});
      }
    } else {
      std::ranges::move(bites_of(segment, band), std::back_inserter(others));
    }
  }

  const Word* won = won_.data();
  if (others.empty() && kept.size() == 1) {
    won = kept.front().shadow->bits.data();
  } else {
    for (const KeptShadow& row : kept) marks_.add(row.shadow, row.shadow->span.first);
    gather(segment, others, segment.slab.high, won_.data());
    // The empty board counts as won. That is the only trace of the poison.
    if (segment.span.first == 0) set_bit(won_.data(), 0);
  }
  const Band slab_row{segment.depth(), segment.depth()};
  const std::optional<Rank> slab_reader = policy_.last_reader(segment, slab_row);
  std::shared_ptr<Shadow> slab = policy_.take(segment, slab_row, shadows_);
  const bool is_taken = slab != nullptr;
  // It has room to grow, so the segments that follow hand it on without a copy.
  if (!is_taken && slab_reader) {
    const Rank widest = plan_.ranker().size(segment.slab.rows - 1, kMaxSide);
    slab = shadows_.allocate({0, std::min(widest, plan_.limit())}, segment.depth());
  }
  Word* const slab_bits = slab ? slab->bits.data() : slab_shadow_.data();
  if (!is_taken && segment.slab.low > 0) {
    gather(segment, policy_.bites(segment, slab_row, shadows_), segment.slab.low - 1, slab_bits);
  }
  const std::span<const Offset> found =
      dense_.sieve(segment.slab, won, slab_bits, slab && slab_reader);

  for (KeptShadow& row : kept) {
    bits::set_each(row.shadow->bits.data(), found, 0);
    shadows_.put(segment.span.first, row.row, std::move(row.shadow), row.last_reader);
  }
  if (slab && slab_reader) {
    const Rank size = plan_.ranker().size(segment.slab.rows - 1, segment.slab.high);
    slab->span = {segment.span.end - size, segment.span.end};
    shadows_.put(segment.span.first, segment.depth(), std::move(slab), *slab_reader);
  }
  return found;
}

std::vector<RowBites> SegmentSolver::bites_of(const Segment& segment, Band band) {
  return policy_.bites(segment, band, shadows_, policy_.take(segment, band, shadows_));
}

std::shared_ptr<Shadow> SegmentSolver::advance_shadow(const Segment& segment, Band band) {
  const int length = segment.rows[band.row];
  // Its maker had this row fixed too, and so the same band.
  if (auto taken = policy_.take(segment, band, shadows_)) {
    taken->span = segment.span;
    for (int kept = policy_.source(segment, band.row) + 1; kept <= length; ++kept) {
      // Keeping all of the band's last row is no bite.
      for (int row = band.top; row < band.row + (kept < length ? 1 : 0); ++row) {
        const Child child = plan_.child(segment, row, kept);
        marks_.add(lists_.get(child.segment), child.span);
        if (marks_.is_full()) marks_.apply(taken->bits.data(), segment.span.size(), false);
      }
    }
    marks_.apply(taken->bits.data(), segment.span.size(), false);
    return taken;
  }
  auto shadow = shadows_.allocate(segment.span, band.top);
  if (shadow) {
    std::vector<RowBites> bites = policy_.bites(segment, band, shadows_);
    for (RowBites& row : bites) row.last = std::min(row.last, length);
    gather(segment, bites, segment.slab.high, shadow->bits.data());
  }
  return shadow;
}

void SegmentSolver::gather(const Segment& segment, std::span<const RowBites> bites, int width,
                           Word* out) {
  const Slab slab = segment.slab;
  int first = width;
  int last = width;
  for (const RowBites& row : bites) {
    first = std::min(first, row.first);
    last = std::max(last, row.last);
  }
  bool blank = true;
  for (int kept = first; kept <= last; ++kept) {
    const Rank size = plan_.child_size(segment, std::min(kept, width));
    if (first < kept && kept <= width) {
      // Up to slab.low the children have a single slice of the slab's first row.
      bits::widen(out, plan_.child_size(segment, kept - 1), plan_.ranker(),
                  kept <= slab.low ? slab.rows - 1 : slab.rows, kept);
    }
    Marks& marks = kept < width ? narrower_ : marks_;
    for (const RowBites& row : bites) {
      if (kept < row.first || kept > row.last) continue;
      const Child child = plan_.child(segment, row.row, kept);
      if (row.shadow && kept == row.first) {
        marks.add(row.shadow, child.span.first);
      } else {
        marks.add(lists_.get(child.segment), child.span);
      }
      if (marks.is_full()) marks.apply(out, size, std::exchange(blank, false));
    }
    if (kept < width || kept == last) marks.apply(out, size, std::exchange(blank, false));
    if (kept < width && bits::live_length(out, size) == 0) {
      std::fill_n(out, (plan_.child_size(segment, width) + 63) / 64, ~Word{0});
      return marks_.clear();
    }
  }
}

}  // namespace chomp
