#include "chomp/solver/cluster/errands.hpp"

#include <chrono>
#include <exception>
#include <utility>

namespace chomp::cluster {

Errands::Errands(int threads)
    : threads_(threads),
      workers_(threads, [this] { serve(computations_, true); }),
      disk_threads_(2 + threads / 2, [this] { serve(disk_errands_, false); }) {}

Errands::~Errands() {
  cancel();
  computations_.push({});
  disk_errands_.push({});
}

void Errands::serve(tbb::concurrent_bounded_queue<Errand>& queue, bool computed) {
  for (Errand errand; queue.pop(errand), errand; errand = nullptr) run(errand, computed);
  queue.push({});
}

void Errands::compute(Errand errand) {
  workers_.require_one();
  ++computing_;
  computations_.push(std::move(errand));
  ++uncollected_;
}

void Errands::use_disk(Errand errand) {
  disk_threads_.require_one();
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
