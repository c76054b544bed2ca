#include "chomp/solver/sieve/sieve.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>

#include "chomp/solver/estimate.hpp"
#include "chomp/solver/sieve/list_cache.hpp"
#include "chomp/solver/sieve/segment_solver.hpp"
#include "chomp/solver/sieve/task_graph.hpp"
#include "chomp/solver/threads.hpp"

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
        start_(table.solved()),
        admitted_(start_),
        appended_(start_) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { stop_workers(); }

  void run(const Monitor& monitor) {
    const Ranker& ranker = plan_.ranker();
    threads_ = ThreadGroup(tuning_.threads, [this] { work(); });
    threads_.require_one();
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
    idle_.wait_for(lock, std::chrono::milliseconds(10),
                   [&] { return busy_ == 0 && startable() == 0; });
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
    has_work_.notify_all();
    lock.unlock();
    threads_ = {};
  }

  // Any thread, with mutex_ held.

  /// When the table falls behind, only the segment that it is waiting for may start.
  [[nodiscard]] std::size_t startable() const {
    if (stopping_) return 0;
    if (unsaved_bytes_ < tuning_.unsaved_bytes) return graph_.ready();
    return graph_.front_is_ready() ? 1 : 0;
  }

  void wake_workers() {
    if (startable() > 0) has_work_.notify_one();
  }

  // The workers.

  void work() {
    std::optional<SegmentSolver> solver;
    std::unique_lock lock(mutex_);
    try {
      while (true) {
        if (busy_ == 0 && startable() == 0) idle_.notify_one();
        has_work_.wait(lock, [&] { return stopping_ || startable() > 0; });
        if (stopping_) return;
        const Segment& segment = graph_.start();
        ++busy_;
        wake_workers();
        lock.unlock();
        if (!solver) solver.emplace(plan_, policy_, shadows_, lists_);
        SegmentResult result = solve(*solver, segment);
        lock.lock();
        --busy_;
        unsaved_bytes_ += result.bytes;
        graph_.finish(std::move(result));
      }
    } catch (...) {
      if (!lock) lock.lock();
      failure_ = std::current_exception();
      stopping_ = true;
    }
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
  ThreadGroup threads_;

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
  std::condition_variable has_work_;
  TaskGraph graph_;
  std::size_t unsaved_bytes_ = 0;
  int busy_ = 0;
  bool stopping_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void extend(WritableTable& table, int width, const Tuning& tuning, const Monitor& monitor) {
  Run(table, width, tuning).run(monitor);
}

}  // namespace chomp
