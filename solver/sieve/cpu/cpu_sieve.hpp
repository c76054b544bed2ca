// The sieve on this machine's cores: the scheduler, its workers and their caches. Whoever owns it
// only has to save what it solves, and to supply the lists that are not in its cache.
#pragma once

#include <chrono>

#include "solver/sieve/cpu/shadows.hpp"
#include "solver/sieve/list_cache.hpp"
#include "solver/sieve/scheduler.hpp"

namespace chomp {

/// For one thread, the scheduler's owner.
class CpuSieve {
 public:
  /// Solves `shape` from rank `start` on. `load` reads as much of a span as is saved. See Scheduler
  /// for `watch`.
  CpuSieve(const Shape& shape, Rank start, const Tuning& tuning, const ListCache::Load& load,
           Scheduler::Watch watch = {});

  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] ListCache& lists() { return lists_; }

  /// The segments whose lists a solve of `segment` may read. Its dependencies must be solved.
  std::vector<Span> lists_to_read(const Segment& segment);
  /// As Scheduler::collect(). The list of each stays in the cache until it is saved.
  std::vector<SolvedSegment> collect();
  /// Says that the list of a collected segment can now be had from elsewhere.
  void saved(const SolvedSegment& segment);

  [[nodiscard]] bool is_finished() const { return scheduler_.front() == plan_.ranker().total(); }
  [[nodiscard]] Progress progress();

 private:
  using Clock = std::chrono::steady_clock;

  Scheduler::Solve make_solve();
  [[nodiscard]] double share_from(Rank first) const;

  const Tuning& tuning_;
  const SegmentPlan plan_;
  const Rank start_;
  const double share_at_start_;
  double work_done_ = 0;
  Clock::time_point next_estimate_;
  const ShadowPolicy policy_;
  ListCache lists_;
  ShadowCache shadows_;
  Scheduler scheduler_;
};

}  // namespace chomp
