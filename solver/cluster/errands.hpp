// Work that leaves a node's own thread, so that the thread is always free for the network. An
// errand returns a sequel, which runs back on that thread. So the node's state needs no locks.
#pragma once

#include <oneapi/tbb/concurrent_queue.h>

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include "chomp/solver/threads.hpp"

namespace chomp::cluster {

class Errands {
 public:
  using Sequel = std::function<void()>;
  using Errand = std::function<Sequel()>;

  explicit Errands(int threads);
  Errands(const Errands&) = delete;
  Errands& operator=(const Errands&) = delete;
  ~Errands();

  /// For the workers.
  void compute(Errand errand);
  /// For a few further threads, which mostly wait.
  void use_disk(Errand errand);

  /// Waits a while, and no longer than until the workers run short. MPI cannot wake a thread, so
  /// the node has to poll, but each waking costs a worker its caches: at 19x19, polling every 2 ms
  /// took 8% longer.
  void pause();
  /// Runs the sequels that are due. An errand's exception comes out here.
  void collect();
  /// Waits for the errands that have begun, and drops the others.
  void cancel();

 private:
  void serve(tbb::concurrent_bounded_queue<Errand>& queue, bool computed);
  void run(const Errand& errand, bool computed);
  [[nodiscard]] bool short_of_work() const { return computing_ < 4 * threads_; }

  const int threads_;
  // An empty errand ends the threads.
  tbb::concurrent_bounded_queue<Errand> computations_;
  tbb::concurrent_bounded_queue<Errand> disk_errands_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<int> computing_ = 0;  // Begun or waiting for a worker.
  std::size_t uncollected_ = 0;

  std::mutex mutex_;  // Guards due_.
  std::condition_variable returned_;
  std::vector<Sequel> due_;

  ThreadGroup workers_;
  ThreadGroup disk_threads_;
};

}  // namespace chomp::cluster
