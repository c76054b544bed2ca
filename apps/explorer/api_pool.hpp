// Answers a few requests side by side, so that a slow one holds up no other. They share the memory.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "apps/explorer/api.hpp"

namespace chomp::explorer {

class ApiPool {
 public:
  /// `resources` must leave nothing open. Throws StoreError if the store cannot be read.
  ApiPool(const std::filesystem::path& store, const Resources& resources);

  /// Waits until an Api is free.
  std::string answer(const std::function<std::string(Api&)>& ask);

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::vector<std::unique_ptr<Api>> free_;  // The last one has computed the latest positions.
};

}  // namespace chomp::explorer
