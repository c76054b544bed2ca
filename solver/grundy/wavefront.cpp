#include "solver/grundy/wavefront.hpp"

#include <condition_variable>
#include <mutex>

#include "solver/machine/threads.hpp"

namespace chomp::grundy {

// A thread takes the next pass through all its stages. Passes end in order, so with no more threads
// than `in_flight`, pass - in_flight has ended before a pass is taken.
void run_wavefront(int in_flight, int stages, const std::function<bool(int)>& wanted,
                   const std::function<void(int, int)>& work,
                   const std::function<void(int)>& report) {
  const std::thread::id caller = std::this_thread::get_id();
  std::mutex mutex;
  std::condition_variable advanced;
  std::vector<int> turn(stages);  // By stage: the pass that may work on it.
  int next = 0;
  bool cancelled = false;
  const auto take_passes = [&] {
    std::unique_lock lock(mutex);
    while (!cancelled && wanted(next)) {
      const int pass = next++;
      for (int stage = 0; stage < stages; ++stage) {
        advanced.wait(lock, [&] { return cancelled || turn[stage] == pass; });
        if (cancelled) return;
        lock.unlock();
        if (std::this_thread::get_id() == caller) report(pass);
        work(pass, stage);
        lock.lock();
        ++turn[stage];
        advanced.notify_all();
      }
    }
  };
  run_on_threads(in_flight, take_passes, [&] {
    const std::scoped_lock lock(mutex);
    cancelled = true;
    advanced.notify_all();
  });
}

}  // namespace chomp::grundy
