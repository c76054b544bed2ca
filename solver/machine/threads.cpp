#include "solver/machine/threads.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace chomp {

ThreadGroup::ThreadGroup(int count, const std::function<void()>& work) {
  try {
    while (std::ssize(threads_) < count) threads_.emplace_back(work);
  } catch (const std::exception&) {
    // There is no room for another thread, so the others do its share.
  }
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

}  // namespace chomp
