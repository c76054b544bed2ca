#include "chomp/solver/threads.hpp"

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

}  // namespace chomp
