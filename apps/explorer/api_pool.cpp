#include "apps/explorer/api_pool.hpp"

#include <algorithm>

namespace chomp::explorer {

ApiPool::ApiPool(const std::filesystem::path& store, const Resources& resources) {
  constexpr std::uint64_t kMostAtOnce = 4;
  constexpr std::uint64_t kLeastShare = 512U << 20U;  // Enough for anything that a query computes.
  const std::uint64_t count =
      std::clamp<std::uint64_t>(resources.memory / kLeastShare, 1, kMostAtOnce);
  while (free_.size() < count) free_.push_back(std::make_unique<Api>(store, resources, count));
}

std::string ApiPool::answer(const std::function<std::string(Api&)>& ask) {
  const auto give_back = [this](Api* api) {
    const std::scoped_lock lock(mutex_);
    free_.emplace_back(api);
    freed_.notify_one();
  };
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [this] { return !free_.empty(); });
  const std::unique_ptr<Api, decltype(give_back)> api(free_.back().release(), give_back);
  free_.pop_back();
  lock.unlock();
  return ask(*api);
}

}  // namespace chomp::explorer
