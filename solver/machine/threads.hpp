// oneTBB, on threads that belong to one computation and end with it.
//
// The library is a guest in other programs, so it does not use oneTBB's shared workers. The caller
// may be keeping them all busy, a forked child waits for them in vain, and one that cannot be
// started ends the process. In an arena whose slots are all reserved, oneTBB starts no worker, and
// the tasks are run by whichever threads come in.
#pragma once

#include <functional>
#include <memory>

#include "chomp/error.hpp"
#include "chomp/monitor.hpp"
#include "solver/core/ranks.hpp"

namespace chomp {

class NoThread : public LimitError {
 public:
  NoThread() : LimitError("cannot start a thread: raise the limit of ulimit -u, or of ulimit -v") {}
};

/// A tbb::task_arena with helper threads of its own, and a slot for the thread that made it.
class Arena {
 public:
  /// Starts that many helpers, or as many as the system gives.
  explicit Arena(int helpers);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  /// Waits for the tasks, and ends the helpers.
  ~Arena();

  [[nodiscard]] int helpers() const;
  /// The most helpers that any arena has had.
  static int most_helpers_so_far();

  /// Runs `work` on this thread. The oneTBB algorithms that it calls run on the helpers too.
  void execute(const std::function<void()>& work);
  /// Leaves `task` to the helpers. It must not throw. It gets the number of its thread's slot,
  /// which is at most the number of helpers that was asked for.
  void spawn(std::function<void(int)> task);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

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
