#include "library/checks/prove.hpp"

#include <chrono>
#include <semaphore>

#include "prover/proof.hpp"
#include "solver/cost/cost_model.hpp"
#include "storage/proof_mark.hpp"

namespace chomp {
namespace {

/// Runs the proof on helpers, so that this thread is free to call `heed`, which may throw.
void work_on(prover::Proof& proof, const Table& table, const std::function<void()>& heed) {
  const auto open = [&table] {
    return prover::Reader{[&table](Rank rank, prover::Block& into) {
      Block block = table.block_at(rank);
      into = {block.span.first, block.span.end, std::move(block.offsets)};
    }};
  };
  std::atomic<bool> stopped = false;
  const prover::Report stop_if_asked = [&stopped](Rank, std::span<const Rank>) {
    if (stopped) throw std::exception();
  };
  std::counting_semaphore<> ended(0);
  Arena arena(proof.threads);
  if (arena.helpers() == 0) throw NoThread();
  try {
    for (int i = 0; i < arena.helpers(); ++i) {
      arena.spawn([&](int) {
        proof.work(open, stop_if_asked);
        ended.release();
      });
    }
    for (int i = 0; i < arena.helpers(); ++i) {
      while (!ended.try_acquire_for(std::chrono::milliseconds(20))) heed();
    }
  } catch (...) {
    stopped = true;
    throw;
  }
}

}  // namespace

ProofResult prove(const storage::Store& store, const Table& table, Rank end, ProofStart start,
                  const Resources& resources) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kSaveEvery(1);
  const storage::TableId id = store.manifest().table_of(table.frame()).value();
  storage::ProofMark mark = storage::read_proof_mark(store, id);
  const bool resumes = start == ProofStart::WhereStopped;
  const Rank first = std::min(end, resumes                            ? mark.stopped_at
                                   : start == ProofStart::WhereProved ? mark.proved
                                                                      : 0);
  prover::Proof proof(prover::Space(table.begun().lengths()), first, end, resources.threads,
                      std::max(resources.memory, prover::Proof::kBytes));
  const auto save = [&] {
    const Rank reached = proof.reached();
    mark.proved = std::max(mark.proved, reached);
    if (resumes) mark.stopped_at = reached < end ? reached : 0;
    return storage::try_write_proof_mark(store, id, mark);
  };
  try {
    work_on(proof, table, [&, saved = Clock::now()]() mutable {
      resources.report("proving", static_cast<double>(proof.done),
                       static_cast<double>(end - first));
      if (Clock::now() < saved + kSaveEvery) return;
      save();
      saved = Clock::now();
    });
    proof.conclude();
  } catch (const prover::Failure& failure) {
    storage::try_write_proof_mark(store, id, {});
    return {first, failure.what()};
  } catch (...) {
    save();
    throw;
  }
  if (!save() && resumes) {
    resources.remark(
        "the proof is not on record, since the store is read-only, has an older "
        "format, or was cut meanwhile",
        Remark::Kind::Detail);
  }
  return {first, std::nullopt};
}

double seconds_to_prove(const Shape& shape, Rank first, const Resources& resources) {
  const double left = 1 - std::min(1.0, static_cast<double>(first) / shape.approximate_size());
  return left * cost::proof_seconds(shape) / cost::speedup(resources.threads);
}

/// Each thread has a bit for every position of a slice, which Proof splits if it is too large.
double bytes_to_prove(Box box, const Resources& resources) {
  constexpr auto kBytes = static_cast<double>(prover::Proof::kBytes);
  const double size = approximate_size(box);
  const double bits = std::min(
      {size * box.rows / (box.cols + 1), size / 4 / resources.threads, 8 * kBytes + size / 64});
  return std::min(cost::kProgramBytes + resources.threads * (bits / 8 + kBytes / 6),
                  static_cast<double>(resources.memory));
}

}  // namespace chomp
