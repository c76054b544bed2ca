// A position obeys the rule if it is stored as P exactly when none of its children is. The empty
// board counts as N, since whoever left it ate the poison. If all ranks below some end obey the
// rule, then all their values are right, by induction on the rank. Only stored values are compared,
// so any span of ranks can be checked apart from the others.
#pragma once

#include <atomic>
#include <mutex>

#include "walk.hpp"

namespace prover {

/// The check of the ranks from `first` below `end`, within `memory` bytes for the whole process.
class Proof {
 public:
  static constexpr u64 kBytes = 64U << 20U;  ///< The least for a thread. A sixth is for reading.
  const int threads;                         ///< So many may work on it.
  std::atomic<u64> done = 0;                 ///< The ranks that have been found to obey the rule.

  Proof(const Space& space, u64 first, u64 end, int most_threads, u64 memory)
      : threads(static_cast<int>(std::clamp<u64>(memory / kBytes, 1, most_threads))), space_(space),
        first_(first), end_(end) {
    if (memory < kBytes) throw Failure(Failure::OutOfReach, "a proof needs 64 MiB of memory");
    for (int row = 0; row < space.rows; ++row) leaves_.emplace_back(space, row);
    const u64 bytes = (memory - std::min(memory / 4 * 3, 2 * kBytes)) / threads - kBytes / 6;
    const u64 bits = std::min(8 * bytes, 8 * kBytes + space.size() / 64);  // More would not pay.
    plan({}, std::clamp<u64>((end - first) / 4 / threads, 1, u64{1} << 38U), bits);
    checked_ = std::vector<std::atomic<u64>>(tasks_.size());
  }

  /// Takes tasks until none is left. `report` may throw to end the proof.
  void work(const std::function<Reader()>& open, const Report& report) noexcept {
    for (u64 i = next_task_++; i < tasks_.size() && tasks_[i].first < end_; i = next_task_++) {
      try {
        Walk(space_, leaves_, tasks_[i], open, [&](u64 end, std::span<const u64> found) {
          if (end > end_) throw std::exception();  // An earlier rank has failed.
          const u64 count = std::max(end, tasks_[i].first) - tasks_[i].first;
          done += count - checked_[i].exchange(count);
          report(end, found);
        }).run();
      } catch (...) {
        const std::scoped_lock lock(mutex_);  // The earliest failure counts.
        if (tasks_[i].first >= end_) continue;
        end_ = tasks_[i].first;
        failure_ = std::current_exception();
      }
    }
  }

  /// Each rank from the first below this one obeys the rule.
  [[nodiscard]] u64 reached() const {
    u64 rank = first_;
    for (u64 i = 0; i < tasks_.size() && tasks_[i].first == rank; ++i) rank += checked_[i];
    return rank;
  }
  /// After all work(): throws unless the whole span does.
  void conclude() const {
    if (failure_) std::rethrow_exception(failure_);
    if (reached() != end_) throw std::logic_error("some ranks were not checked");
  }

 private:
  /// Makes tasks of about `share` positions from those that start with `top`. A slice that is
  /// larger than that, or whose marks take too many bits, has one more row fixed.
  void plan(const Rows& top, u64 share, u64 most_bits) {
    const int row = static_cast<int>(top.size()), above = row == 0 ? space_.bounds[0] : top.back();
    Rows fixed = top;
    for (int& v = fixed.emplace_back(); v <= std::min(space_.bounds[row], above); ++v) {
      const u64 size = space_.size(row + 1, v), first = std::max(first_, space_.rank(fixed));
      const u64 end = std::min<u64>(end_, space_.rank(fixed) + size);
      if (first >= end) continue;
      u64 bits = 0;
      for (int i = row + 1; i <= space_.rows; ++i) bits += bits_of_level(space_.size(i, v));
      if (size > share || bits > most_bits) {
        plan(fixed, share, most_bits);
        continue;
      }
      const bool follows = !tasks_.empty() && tasks_.back().top == top;
      if (!follows || end - tasks_.back().first > share) tasks_.push_back({top, v, first});
      tasks_.back().width = v, tasks_.back().end = end;
    }
  }

  const Space space_;
  const u64 first_;
  std::atomic<u64> end_, next_task_ = 0;  // A failure lowers end_.
  std::vector<Leaf> leaves_;
  std::vector<Task> tasks_;                // In rank order.
  std::vector<std::atomic<u64>> checked_;  // How many ranks of each, from its first.
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace prover
