// Threads that belong to one computation, and end with it.
//
// The library is a guest in other programs, so it keeps no pool and changes no setting of the
// process. oneTBB's own workers would not do: they are shared with the caller, who may be keeping
// them all busy, a forked child waits for them in vain, and one that cannot be started ends the
// process.
#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "chomp/error.hpp"
#include "chomp/monitor.hpp"
#include "solver/core/ranks.hpp"

namespace chomp {

class NoThread : public LimitError {
 public:
  NoThread() : LimitError("cannot start a thread: raise the limit of ulimit -u, or of ulimit -v") {}
};

/// The destructor waits for the threads.
class ThreadGroup {
 public:
  ThreadGroup() = default;
  /// Starts `count` threads, or as many as the system gives. Each runs `work`, which must not
  /// throw.
  ThreadGroup(int count, const std::function<void()>& work);

  /// Throws NoThread if not one could be started.
  void require_one() const;

  /// The size of the largest group so far.
  static int largest_so_far();
  /// How many threads, up to `wanted`, could be started now.
  static int count_available(int wanted);

 private:
  std::vector<std::jthread> threads_;
};

/// Runs `work` on the calling thread, and at the same time on up to `threads` - 1 others. If it
/// throws on one, `cancel` is called to stop the others, and the first exception then passes on.
void run_on_threads(int threads, const std::function<void()>& work,
                    const std::function<void()>& cancel);

/// Calls `work` on pieces that tile `span`, from several threads at once, and reports the progress.
/// Each piece has at most `grain` members. Exceptions, the monitor's too, cancel the rest and pass
/// on.
void parallel_spans(Span span, Rank grain, const Resources& resources, std::string_view activity,
                    const std::function<void(Span)>& work);

/// Runs passes 0, 1, ... through the same stages, for as long as wanted(pass), on up to `in_flight`
/// threads. work(pass, stage) follows both that pass's stage before and the previous pass's same
/// stage, and a pass starts only when pass - in_flight has ended. report(pass) is called now and
/// then on the caller's thread.
void run_wavefront(int in_flight, int stages, const std::function<bool(int)>& wanted,
                   const std::function<void(int, int)>& work,
                   const std::function<void(int)>& report);

}  // namespace chomp
