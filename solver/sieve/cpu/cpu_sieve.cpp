#include "solver/sieve/cpu/cpu_sieve.hpp"

#include <algorithm>
#include <utility>

#include "solver/sieve/cpu/segment_solver.hpp"

namespace chomp {

CpuSieve::CpuSieve(const Shape& shape, Rank start, const Tuning& tuning,
                   const ListCache::Load& load, Scheduler::Watch watch)
    : tuning_(tuning),
      plan_(shape, tuning.segment_size),
      start_(start),
      share_at_start_(share_from(start)),
      policy_(plan_, tuning),
      lists_({tuning.list_bytes, tuning.batch_bytes, tuning.batch_ranks},
             [this, load](Span span) {
               const Rank last = std::min(span.end, plan_.ranker().total()) - 1;
               return load({span.first, plan_.segment_at(last).span.end});
             }),
      shadows_(tuning.shadow_bytes),
      scheduler_(
          plan_, tuning, start, [this] { return make_solve(); }, std::move(watch)) {}

Scheduler::Solve CpuSieve::make_solve() {
  const auto solver = std::make_shared<SegmentSolver>(plan_, policy_, shadows_, lists_);
  return [this, solver](const Segment& segment) {
    const auto started = Clock::now();
    const Span span = segment.span;
    const std::span<const Offset> found = solver->solve(segment);
    SolvedSegment result{span, {}};
    tuning_.layout.for_each_piece(span, [&](int /*node*/, Span piece) {
      const auto from = [&](Rank rank) {
        return std::ranges::lower_bound(found, rank - span.first);
      };
      for (EncodedBlock& block :
           encode_blocks(piece, span.first, {from(piece.first), from(piece.end)})) {
        result.bytes += block.bytes.size();
        result.blocks.push_back(std::move(block));
      }
    });
    auto list = std::make_shared<PList>(span, result.bytes);
    for (const EncodedBlock& block : result.blocks) list->add(block.span.first, block.bytes);
    result.bytes += list->bytes();
    lists_.pin(std::move(list));
    if (tuning_.trace) {
      tuning_.trace(span, std::chrono::duration<double>(Clock::now() - started).count());
    }
    return result;
  };
}

std::vector<Span> CpuSieve::lists_to_read(const Segment& segment) {
  std::vector<Band> bands = policy_.bands(segment);
  bands.push_back({segment.depth(), segment.depth()});
  std::vector<Span> lists;
  for (const Band band : bands) {
    for (const RowBites& bites : policy_.bites(segment, band, shadows_)) {
      for (int kept = bites.first + (bites.shadow ? 1 : 0); kept <= bites.last; ++kept) {
        const Span list = plan_.child(segment, bites.row, kept).segment;
        if (lists.empty() || lists.back() != list) lists.push_back(list);
      }
    }
  }
  return lists;
}

std::vector<SolvedSegment> CpuSieve::collect() {
  std::vector<SolvedSegment> solved = scheduler_.collect();
  shadows_.expire(scheduler_.front());
  return solved;
}

void CpuSieve::saved(const SolvedSegment& segment) {
  lists_.release(segment.span);
  scheduler_.saved(segment.bytes);
}

double CpuSieve::share_from(Rank first) const {
  return cost::share_left(plan_.ranker().shape(), {first, plan_.ranker().total()},
                          tuning_.caches());
}

Progress CpuSieve::progress() {
  const Rank reached = std::max(start_, scheduler_.front());
  // On a very wide board the cost model takes milliseconds.
  if (const auto now = Clock::now(); now >= next_estimate_ || is_finished()) {
    work_done_ = 1 - share_from(reached) / share_at_start_;
    next_estimate_ = now + 100 * (Clock::now() - now);
  }
  return {"solving", static_cast<double>(reached - start_),
          static_cast<double>(plan_.ranker().total() - start_), work_done_};
}

}  // namespace chomp
