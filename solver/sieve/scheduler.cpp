#include "solver/sieve/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace chomp {

Scheduler::Scheduler(const SegmentPlan& plan, const Tuning& tuning, Rank start,
                     std::function<Solve()> make_solve, Watch watch)
    : plan_(plan),
      tuning_(tuning),
      make_solve_(std::move(make_solve)),
      watch_(std::move(watch)),
      admitted_(start < plan.ranker().total() ? plan.segment_at(start).span.first : start),
      solves_(tuning.threads + 1),
      arena_(std::in_place, tuning.threads) {
  if (arena_->helpers() == 0) throw NoThread();
}

bool Scheduler::admit() {
  constexpr int kBatch = 64;
  for (int i = 0; i < kBatch; ++i) {
    admitted_ = tuning_.layout.next_in(tuning_.node, admitted_);
    if (admitted_ >= plan_.ranker().total() || window_.size() >= tuning_.window) return false;
    Segment segment = plan_.segment_at(admitted_);
    // A segment that only reaches into this node's stripe is another node's.
    if (std::exchange(admitted_, segment.span.end) != segment.span.first) continue;
    const std::vector<Span> dependencies = plan_.dependencies(segment);
    const std::scoped_lock lock(mutex_);
    Task& task = window_.emplace_back(Task{std::move(segment), 1});
    for (const Span dependency : dependencies) await(task, dependency);
    release(task);
    wake_worker();
  }
  return true;
}

void Scheduler::await(Task& task, Span dependency) {
  if (tuning_.layout.shard_of(dependency.first) != tuning_.node) {
    tuning_.layout.for_each_piece(dependency, [&](int node, Span piece) {
      std::vector<Task*>& watchers = watchers_[piece.first];
      if (watchers.empty()) watch_(node, piece);
      watchers.push_back(&task);
      ++task.awaited;
    });
  } else if (Task* const child = find(dependency.first); child != nullptr && !child->solved) {
    child->dependents.push_back(&task);
    ++task.awaited;
  }
}

void Scheduler::arrived(Span piece) {
  const auto watchers = watchers_.extract(piece.first);
  const std::scoped_lock lock(mutex_);
  for (Task* const task : watchers.mapped()) release(*task);
}

void Scheduler::release(Task& task) {
  if (--task.awaited == 0) (watch_ ? ready_ : runnable_).push(task.segment.span.first);
}

const Segment* Scheduler::take_ready(const std::function<bool(Rank)>& accept) {
  const std::scoped_lock lock(mutex_);
  if (ready_.empty() || !accept(ready_.top())) return nullptr;
  const Task* const task = find(ready_.top());
  ready_.pop();
  return &task->segment;
}

void Scheduler::start(const Segment& segment, std::function<void()> prepare) {
  const std::scoped_lock lock(mutex_);
  find(segment.span.first)->prepare = std::move(prepare);
  runnable_.push(segment.span.first);
  wake_worker();
}

Scheduler::Task* Scheduler::find(Rank first) {
  if (first < window_.front().segment.span.first) return nullptr;
  return &*std::partition_point(window_.begin(), window_.end(), [first](const Task& task) {
    return task.segment.span.first < first;
  });
}

/// When saving falls behind, only the segment that everything else waits for may start.
std::size_t Scheduler::startable() const {
  if (stopping_ || runnable_.empty()) return 0;
  if (unsaved_bytes_ < tuning_.unsaved_bytes) return runnable_.size();
  return runnable_.top() == window_.front().segment.span.first ? 1 : 0;
}

/// Each waking of the owner costs a worker its caches. Fetching needs a head start, though.
bool Scheduler::runs_short() const {
  constexpr std::size_t kFetchedPerThread = 4;
  return startable() + running_ < (watch_ ? kFetchedPerThread * tuning_.threads : 1);
}

void Scheduler::wake_worker() {
  if (startable() <= tasks_ - running_ || std::cmp_greater_equal(tasks_, arena_->helpers())) return;
  ++tasks_;
  arena_->spawn([this](int slot) { work(slot); });
}

void Scheduler::work(int slot) {
  Solve& solve = solves_[slot];
  std::unique_lock lock(mutex_);
  try {
    while (startable() > 0) {
      Task& task = *find(runnable_.top());
      runnable_.pop();
      ++running_;
      wake_worker();
      lock.unlock();

      if (!solve) solve = make_solve_();
      if (task.prepare) task.prepare();
      SolvedSegment result = solve(task.segment);

      lock.lock();
      --running_;
      task.solved = true;
      for (Task* const dependent : task.dependents) release(*dependent);
      unsaved_bytes_ += result.bytes;
      solved_.push_back(std::move(result));
      if (runs_short()) has_results_.notify_one();
    }
  } catch (...) {
    if (!lock) lock.lock();
    failure_ = std::current_exception();
    stopping_ = true;
  }
  --tasks_;
}

void Scheduler::wait(std::chrono::microseconds patience) {
  std::unique_lock lock(mutex_);
  has_results_.wait_for(lock, patience, [this] { return !solved_.empty() && runs_short(); });
}

bool Scheduler::is_short_of_work() {
  const std::scoped_lock lock(mutex_);
  return runs_short();
}

std::vector<SolvedSegment> Scheduler::collect() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  for (const SolvedSegment& result : solved_) find(result.span.first)->collected = true;
  while (!window_.empty() && window_.front().collected) window_.pop_front();
  wake_worker();
  return std::exchange(solved_, {});
}

void Scheduler::saved(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  unsaved_bytes_ -= bytes;
  wake_worker();
}

void Scheduler::stop() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  lock.unlock();
  arena_.reset();
  solves_.clear();
}

Rank Scheduler::front() const {
  return window_.empty() ? std::min(admitted_, plan_.ranker().total())
                         : window_.front().segment.span.first;
}

}  // namespace chomp
