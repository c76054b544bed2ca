#include "library/call.hpp"

#include <algorithm>
#include <cstdlib>

#include "solver/machine/limits.hpp"

namespace chomp {

std::filesystem::path default_store() {
  const char* const preset = std::getenv("CHOMP_DB");
  return preset == nullptr || *preset == '\0' ? "chomp.db" : preset;
}

Solver::Solver(std::filesystem::path store, Resources resources, Device device) {
  if (device.number < 0) throw InputError("GPUs are counted from 0");
  if (store.empty()) throw InputError("a store needs the name of a directory");
  if (resources.threads < 0 || resources.threads > kMaxThreads) {
    throw InputError("the threads must be from 1 to " + std::to_string(kMaxThreads));
  }
  state_ = std::make_shared<SolverState>(std::move(store), std::move(resources), device);
}

const std::filesystem::path& Solver::store() const {
  return state_->store;
}

std::shared_ptr<Desk> SolverState::lend_desk(QueryOptions options) {
  constexpr std::uint64_t kMostAtOnce = 4;
  constexpr std::uint64_t kLeastShare = 512U << 20U;  // Enough for anything that a query computes.
  std::unique_lock lock(mutex_);
  if (most_ == 0) {
    most_ =
        std::clamp<std::uint64_t>(with_defaults(resources).memory / kLeastShare, 1, kMostAtOnce);
  }
  if (free_.empty() && made_ < most_) {
    free_.push_back(std::make_unique<Desk>(resources, most_));
    ++made_;
  }
  returned_.wait(lock, [this] { return !free_.empty(); });
  Desk* const taken = free_.back().release();
  free_.pop_back();
  lock.unlock();

  std::shared_ptr<Desk> desk(taken, [this](Desk* lent) {
    const std::scoped_lock returning(mutex_);
    free_.emplace_back(lent);
    returned_.notify_one();
  });
  if (options.rereads_store || !desk->is_open) desk->workspace.open(store);
  desk->is_open = true;
  desk->workspace.use_sources(sources_for(options));
  return desk;
}

}  // namespace chomp
