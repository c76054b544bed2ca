// The segments that are under way, and the order in which they may run.
//
// It is a window on the box: segments enter in rank order, run as soon as their dependencies are
// solved, and leave in rank order. Of those that are ready the lowest runs first, which keeps both
// the finished work that waits to be stored and the live shadows few.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <queue>
#include <vector>

#include "chomp/solver/block.hpp"
#include "chomp/solver/sieve/segments.hpp"

namespace chomp {

struct SegmentResult {
  Span span;
  std::vector<EncodedBlock> blocks;
  std::size_t bytes = 0;  ///< Memory held until the table has committed the blocks.
};

/// Not thread-safe. A started segment stays at its address until it leaves.
class TaskGraph {
 public:
  /// Adds the next segment. Dependencies below the window count as solved.
  void admit(Segment segment, const std::vector<Span>& dependencies);

  [[nodiscard]] std::size_t size() const { return window_.size(); }
  [[nodiscard]] std::size_t ready() const { return ready_.size(); }
  /// Whether the lowest segment of the window is waiting to be started.
  [[nodiscard]] bool front_is_ready() const;

  /// The lowest ready segment. There must be one.
  const Segment& start();
  void finish(SegmentResult result);
  /// Removes the finished segments that no unfinished one precedes.
  std::vector<SegmentResult> retire();

 private:
  struct Task {
    Segment segment;
    int waiting_for = 0;
    std::vector<Task*> dependents{};
    std::optional<SegmentResult> result{};
  };

  /// Null below the window.
  Task* find(Rank first);

  std::deque<Task> window_;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> ready_;
};

}  // namespace chomp
