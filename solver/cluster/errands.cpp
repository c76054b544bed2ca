#include "chomp/solver/cluster/errands.hpp"

#include <chrono>
#include <exception>
#include <utility>

namespace chomp::cluster {

Errands::Errands(int threads)
    : threads_(threads),
      // The limit counts the node's own thread, which does not solve.
      parallelism_(tbb::global_control::max_allowed_parallelism, threads + 1),
      arena_(threads, 0) {
  while (std::ssize(disk_threads_) < 2 + threads / 2) {
    disk_threads_.emplace_back([this] {
      for (Errand errand; disk_errands_.pop(errand), errand; errand = nullptr) run(errand, false);
    });
  }
}

Errands::~Errands() {
  cancel();
  for (std::size_t i = 0; i < disk_threads_.size(); ++i) disk_errands_.push({});
  for (std::thread& thread : disk_threads_) thread.join();
}

void Errands::compute(Errand errand) {
  ++computing_;
  arena_.enqueue([this, errand = std::move(errand)] { run(errand, true); });
  ++uncollected_;
}

void Errands::use_disk(Errand errand) {
  disk_errands_.push(std::move(errand));
  ++uncollected_;
}

void Errands::run(const Errand& errand, bool computed) {
  Sequel sequel;
  try {
    if (!cancelled_) sequel = errand();
  } catch (...) {
    sequel = [failure = std::current_exception()] { std::rethrow_exception(failure); };
  }
  const std::scoped_lock lock(mutex_);
  due_.push_back(std::move(sequel));
  if (computed) --computing_;
  if (short_of_work()) returned_.notify_one();
}

void Errands::pause() {
  std::unique_lock lock(mutex_);
  returned_.wait_for(lock, std::chrono::microseconds(short_of_work() ? 500 : 10'000),
                     [this] { return short_of_work() && !due_.empty(); });
}

void Errands::collect() {
  std::unique_lock lock(mutex_);
  const std::vector<Sequel> sequels = std::exchange(due_, {});
  lock.unlock();
  uncollected_ -= sequels.size();
  for (const Sequel& sequel : sequels) sequel();
}

void Errands::cancel() {
  cancelled_ = true;
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [this] { return due_.size() == uncollected_; });
  due_.clear();
  uncollected_ = 0;
}

}  // namespace chomp::cluster
