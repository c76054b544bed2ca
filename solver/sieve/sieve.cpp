#include "chomp/solver/sieve/sieve.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <utility>

#include "chomp/solver/estimate.hpp"
#include "chomp/solver/sieve/list_cache.hpp"
#include "chomp/solver/sieve/segment_solver.hpp"
#include "chomp/solver/sieve/task_graph.hpp"

namespace chomp {
namespace {

using Clock = std::chrono::steady_clock;

class Run {
 public:
  Run(WritableTable& table, int width, const Tuning& tuning)
      : table_(table),
        tuning_(tuning),
        plan_({table.rows(), width}, tuning.segment_size),
        policy_(plan_, tuning),
        lists_(table, tuning.list_bytes),
        shadows_(tuning.shadow_bytes),
        // The limit counts the calling thread, which does not solve.
        parallelism_(tbb::global_control::max_allowed_parallelism, tuning.threads + 1),
        arena_(tuning.threads, 0),
        start_(table.solved()),
        admitted_(start_),
        appended_(start_) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { stop_workers(); }

  void run(const Monitor& monitor) {
    const Ranker& ranker = plan_.ranker();
    while (appended_ < ranker.total()) {
      if (!admit()) wait();
      append_finished();
      if (appended_bytes_ >= tuning_.unsaved_bytes / 2 ||
          Clock::now() - last_commit_ >= tuning_.commit_interval) {
        commit();
      }
      if (monitor) report(monitor);
    }
    commit();
  }

 private:
  // The calling thread.

  /// Adds a batch of segments to the graph. Returns whether it has room for more.
  bool admit() {
    constexpr int kBatch = 64;
    for (int i = 0; i < kBatch; ++i) {
      if (admitted_ == plan_.ranker().total() || under_way_ >= tuning_.window) return false;
      Segment segment = plan_.segment_at(admitted_);
      const std::vector<Span> dependencies = plan_.dependencies(segment);
      admitted_ = segment.span.end;
      ++under_way_;
      const std::scoped_lock lock(mutex_);
      graph_.admit(std::move(segment), dependencies);
      wake_workers();
    }
    return true;
  }

  void wait() {
    std::unique_lock lock(mutex_);
    idle_.wait_for(lock, std::chrono::milliseconds(10), [&] { return workers_ == 0; });
  }

  void append_finished() {
    std::unique_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    const std::vector<SegmentResult> results = graph_.retire();
    wake_workers();
    lock.unlock();
    for (const SegmentResult& result : results) {
      for (const EncodedBlock& block : result.blocks) table_.append(block);
      uncommitted_.push_back(result.span.first);
      appended_ = result.span.end;
      appended_bytes_ += result.bytes;
    }
    under_way_ -= results.size();
    shadows_.expire(appended_);
  }

  void commit() {
    last_commit_ = Clock::now();
    table_.commit();
    for (const Rank first : uncommitted_) lists_.release(first);
    uncommitted_.clear();
    const std::scoped_lock lock(mutex_);
    unsaved_bytes_ -= std::exchange(appended_bytes_, 0);
    wake_workers();
  }

  void report(const Monitor& monitor) {
    try {
      monitor(solve_progress(plan_.ranker(), {start_, appended_}, tuning_));
    } catch (...) {
      stop_workers();
      append_finished();
      commit();
      throw;
    }
  }

  void stop_workers() {
    std::unique_lock lock(mutex_);
    stopping_ = true;
    idle_.wait(lock, [&] { return workers_ == 0; });
  }

  // Any thread, with mutex_ held.

  /// When the table falls behind, only the segment that it is waiting for may start.
  [[nodiscard]] std::size_t startable() const {
    if (stopping_) return 0;
    if (unsaved_bytes_ < tuning_.unsaved_bytes) return graph_.ready();
    return graph_.front_is_ready() ? 1 : 0;
  }

  void wake_workers() {
    while (workers_ < tuning_.threads && startable() > 0) {
      const Segment* const segment = &graph_.start();
      arena_.enqueue([this, segment] { work(segment); });
      ++workers_;
    }
  }

  // The workers.

  void work(const Segment* segment) {
    std::unique_lock lock(mutex_);
    try {
      if (spare_solvers_.empty()) spare_solvers_.emplace_back(plan_, policy_, shadows_, lists_);
      std::list<SegmentSolver> own;
      own.splice(own.end(), spare_solvers_, spare_solvers_.begin());
      lock.unlock();
      while (true) {
        SegmentResult result = solve(own.front(), *segment);
        lock.lock();
        unsaved_bytes_ += result.bytes;
        graph_.finish(std::move(result));
        if (startable() == 0) break;
        segment = &graph_.start();
        wake_workers();
        lock.unlock();
      }
      spare_solvers_.splice(spare_solvers_.begin(), own);
    } catch (...) {
      if (!lock) lock.lock();
      failure_ = std::current_exception();
      stopping_ = true;
    }
    if (--workers_ == 0) idle_.notify_one();
  }

  SegmentResult solve(SegmentSolver& solver, const Segment& segment) {
    const auto started = Clock::now();
    const std::span<const Offset> found = solver.solve(segment);
    auto list = std::make_shared<const PList>(segment.span, found);
    SegmentResult result{segment.span, encode_blocks(segment.span, segment.span.first, found),
                         list->bytes()};
    for (const EncodedBlock& block : result.blocks) result.bytes += block.bytes.size();
    lists_.pin(std::move(list));
    if (tuning_.trace) {
      tuning_.trace(segment.span, std::chrono::duration<double>(Clock::now() - started).count());
    }
    return result;
  }

  WritableTable& table_;
  const Tuning& tuning_;
  const SegmentPlan plan_;
  const ShadowPolicy policy_;
  ListCache lists_;
  ShadowCache shadows_;
  tbb::global_control parallelism_;
  tbb::task_arena arena_;

  // Only the calling thread touches these.
  const Rank start_;
  Rank admitted_;
  Rank appended_;
  std::size_t under_way_ = 0;
  std::size_t appended_bytes_ = 0;
  std::vector<Rank> uncommitted_;
  Clock::time_point last_commit_ = Clock::now();

  std::mutex mutex_;  // Guards the members below.
  std::condition_variable idle_;
  TaskGraph graph_;
  // Not indexed by arena slot: an arena of one thread has two slots.
  std::list<SegmentSolver> spare_solvers_;
  std::size_t unsaved_bytes_ = 0;
  int workers_ = 0;
  bool stopping_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void extend(WritableTable& table, int width, const Tuning& tuning, const Monitor& monitor) {
  Run(table, width, tuning).run(monitor);
}

}  // namespace chomp
