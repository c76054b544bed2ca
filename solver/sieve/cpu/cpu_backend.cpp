#include "solver/sieve/cpu/cpu_backend.hpp"

#include <map>
#include <utility>

#include "solver/sieve/cpu/cpu_sieve.hpp"

namespace chomp {
namespace {

/// Puts solved segments back in rank order, and commits them to the table.
class Saver {
 public:
  Saver(WritableTable& table, CpuSieve& sieve, const Tuning& tuning)
      : table_(table), sieve_(sieve), tuning_(tuning) {}

  void append_solved() {
    for (SolvedSegment& segment : sieve_.collect()) {
      early_.emplace(segment.span.first, std::move(segment));
    }
    while (!early_.empty() && early_.begin()->first < sieve_.scheduler().front()) {
      SolvedSegment& next =
          appended_.emplace_back(std::move(early_.extract(early_.begin()).mapped()));
      for (const EncodedBlock& block : std::exchange(next.blocks, {})) table_.append(block);
      appended_bytes_ += next.bytes;
    }
  }

  [[nodiscard]] bool is_commit_due() const {
    return appended_bytes_ >= tuning_.unsaved_bytes / 2 ||
           Clock::now() - last_commit_ >= tuning_.commit_interval;
  }

  void commit() {
    last_commit_ = Clock::now();
    table_.commit();
    for (const SolvedSegment& segment : std::exchange(appended_, {})) sieve_.saved(segment);
    appended_bytes_ = 0;
  }

 private:
  using Clock = std::chrono::steady_clock;

  WritableTable& table_;
  CpuSieve& sieve_;
  const Tuning& tuning_;
  std::map<Rank, SolvedSegment> early_;  // Those that an unsolved segment precedes.
  std::vector<SolvedSegment> appended_;
  std::size_t appended_bytes_ = 0;
  Clock::time_point last_commit_ = Clock::now();
};

}  // namespace

void extend(WritableTable& table, int width, const Tuning& tuning, const Monitor& monitor) {
  const Shape shape = table.frame().cut_to(width);
  if (const auto size = shape.size(); size && table.solved() >= *size) return;
  // Batches with the same room take each other's place in the heap.
  const auto room = static_cast<std::size_t>(1.4 * cost::block_bytes(shape, tuning.batch_ranks));
  CpuSieve sieve(shape, table.solved(), tuning, [&table, room](Span span) {
    PList list({span.first, std::min(span.end, table.solved())}, room);
    while (list.rest().size() > 0) table.read_into(list);
    return list;
  });
  Saver saver(table, sieve, tuning);
  while (!sieve.is_finished()) {
    if (!sieve.scheduler().admit()) sieve.scheduler().wait(std::chrono::milliseconds(10));
    saver.append_solved();
    if (saver.is_commit_due()) saver.commit();
    try {
      if (monitor) monitor(sieve.progress());
    } catch (...) {
      sieve.scheduler().stop();
      saver.append_solved();
      saver.commit();
      throw;
    }
  }
  saver.commit();
}

Estimate CpuBackend::cost(const Shape& shape, Rank solved) const {
  return {estimate_tuned(shape, solved, threads_, memory_)};
}

Byproducts CpuBackend::extend(WritableTable& table, const Shape& shape, const Monitor& monitor) {
  chomp::extend(table, shape.cols(), tune(shape, threads_, memory_), monitor);
  return {};
}

}  // namespace chomp
