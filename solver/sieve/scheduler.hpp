// Which segment runs when. One machine and a node of a cluster use it alike.
//
// It is a window on the segments that start in this node's stripes, which alone is all of them:
//
//     admit()                 a worker              collect()
//        -> waiting -> runnable  ->  running -> solved  ->
//                   \           /
//                    -> ready ->        only if the owner has to fetch its children first
//            take_ready()    start()
//
// A segment waits until its dependencies are solved. Of those that can run the lowest goes first,
// which keeps both the unsaved blocks and the live shadows few.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <queue>
#include <vector>

#include "solver/machine/threads.hpp"
#include "solver/sieve/segments.hpp"
#include "solver/sieve/tuning.hpp"
#include "solver/table/block.hpp"

namespace chomp {

struct SolvedSegment {
  Span span;
  std::vector<EncodedBlock> blocks;  ///< None crosses a stripe.
  std::size_t bytes = 0;             ///< The memory that it holds until it is saved.
};

/// It hands segments to an arena of its own, whose threads are the workers. Its members are for one
/// other thread, the owner.
class Scheduler {
 public:
  using Solve = std::function<SolvedSegment(const Segment&)>;
  /// Asks another node to say when a piece, the part of a segment in one stripe, is solved.
  using Watch = std::function<void(int node, Span piece)>;

  /// The ranks below `start` are solved. Each worker calls `make_solve` once, for a function with
  /// scratch space of its own. If `watch` is given, no segment runs before start() is called for
  /// it.
  Scheduler(const SegmentPlan& plan, const Tuning& tuning, Rank start,
            std::function<Solve()> make_solve, Watch watch = {});
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { stop(); }

  /// Takes a few more segments into the window. Returns whether it has room for more.
  bool admit();
  /// Says that a watched piece is solved.
  void arrived(Span piece);
  /// Takes the lowest segment that is ready. Null if there is none, or if it is not accepted.
  const Segment* take_ready(const std::function<bool(Rank first)>& accept);
  /// Lets a segment that was taken run. Its worker calls `prepare` first.
  void start(const Segment& segment, std::function<void()> prepare);

  /// Waits up to `patience` for solved segments, but only wakes for them when the workers run
  /// short.
  void wait(std::chrono::microseconds patience);
  [[nodiscard]] bool is_short_of_work();
  /// The segments solved since the last call, in any order. A worker's exception comes out here.
  std::vector<SolvedSegment> collect();
  /// Says that collected segments with that many bytes are no longer in memory.
  void saved(std::size_t bytes);
  /// Lets the running segments finish, and ends the workers.
  void stop();

  /// All segments that start below this rank are collected.
  [[nodiscard]] Rank front() const;

 private:
  struct Task {
    Segment segment;
    int awaited = 0;
    bool solved = false;
    bool collected = false;
    std::vector<Task*> dependents{};
    std::function<void()> prepare{};
  };
  using Queue = std::priority_queue<Rank, std::vector<Rank>, std::greater<>>;

  /// A task of the arena. It solves segments for as long as any can start.
  void work(int slot);

  // These need mutex_.
  /// Null below the window.
  Task* find(Rank first);
  void await(Task& task, Span dependency);
  void release(Task& task);
  [[nodiscard]] std::size_t startable() const;
  [[nodiscard]] bool runs_short() const;
  void wake_worker();

  const SegmentPlan& plan_;
  const Tuning& tuning_;
  const std::function<Solve()> make_solve_;
  const Watch watch_;
  Rank admitted_;
  std::map<Rank, std::vector<Task*>> watchers_;  // By the first rank of another node's piece.

  std::mutex mutex_;  // Guards the members below. Only the owner adds to or takes from the window.
  std::condition_variable has_results_;
  std::deque<Task> window_;
  Queue ready_;
  Queue runnable_;
  std::size_t running_ = 0;
  std::size_t tasks_ = 0;  // Calls of work() that are spawned, and have not returned.
  std::vector<SolvedSegment> solved_;
  std::size_t unsaved_bytes_ = 0;
  bool stopping_ = false;
  std::exception_ptr failure_;

  std::vector<Solve> solves_;  // By the slot of the worker.
  std::optional<Arena> arena_;
};

}  // namespace chomp
