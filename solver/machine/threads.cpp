#include "solver/machine/threads.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <latch>
#include <mutex>

namespace chomp {
namespace {

std::atomic<int> largest_group = 0;

}  // namespace

ThreadGroup::ThreadGroup(int count, const std::function<void()>& work) {
  try {
    while (std::ssize(threads_) < count) threads_.emplace_back(work);
  } catch (const std::exception&) {
    // There is no room for another thread, so the others do its share.
  }
  largest_group = std::max(largest_group.load(), static_cast<int>(threads_.size()));
}

int ThreadGroup::largest_so_far() {
  return largest_group;
}

int ThreadGroup::count_available(int wanted) {
  std::latch counted(1);
  const ThreadGroup idle(wanted, [&counted] { counted.wait(); });
  counted.count_down();
  return static_cast<int>(idle.threads_.size());
}

void ThreadGroup::require_one() const {
  if (threads_.empty()) throw NoThread();
}

void run_on_threads(int threads, const std::function<void()>& work,
                    const std::function<void()>& cancel) {
  std::mutex mutex;
  std::exception_ptr failure;
  const auto guarded = [&] {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
      cancel();
    }
  };
  {
    const ThreadGroup others(threads - 1, guarded);
    guarded();
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_spans(Span span, Rank grain, const Resources& resources, std::string_view activity,
                    const std::function<void(Span)>& work) {
  const Rank threads = std::max(1, resources.threads);
  grain = std::clamp<Rank>(span.size() / 8 / threads, 1, grain);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<Rank> next = span.first;
  std::atomic<Rank> done = 0;
  const auto take_pieces = [&] {
    for (Rank first = 0; (first = next.fetch_add(grain)) < span.end;) {
      const Span piece{first, std::min(first + grain, span.end)};
      work(piece);
      const Rank so_far = done += piece.size();
      if (std::this_thread::get_id() == caller) {
        resources.report(activity, static_cast<double>(so_far), static_cast<double>(span.size()));
      }
    }
  };
  run_on_threads(static_cast<int>(std::min(threads, span.size())), take_pieces,
                 [&] { next = span.end; });
}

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

}  // namespace chomp
