#include "chomp/solver/sieve/shadow_cache.hpp"

namespace chomp {

std::shared_ptr<Shadow> ShadowCache::allocate(Span span) {
  const std::size_t bytes = words_for(span.size()) * sizeof(Word);
  if (bytes_.fetch_add(bytes) + bytes > capacity_) {
    bytes_ -= bytes;
    return nullptr;
  }
  return {new Shadow{span, Bitmap(span.size())}, [this, bytes](const Shadow* shadow) {
            delete shadow;
            bytes_ -= bytes;
          }};
}

void ShadowCache::put(Rank segment, int row, std::shared_ptr<Shadow> shadow, Rank last_reader) {
  const std::scoped_lock lock(mutex_);
  shadows_.emplace(Key{segment, row}, std::move(shadow));
  expiry_.emplace(last_reader, Key{segment, row});
}

std::shared_ptr<const Shadow> ShadowCache::find(Rank segment, int row) {
  const std::scoped_lock lock(mutex_);
  const auto found = shadows_.find({segment, row});
  return found == shadows_.end() ? nullptr : found->second;
}

std::shared_ptr<Shadow> ShadowCache::take(Rank segment, int row) {
  const std::scoped_lock lock(mutex_);
  auto node = shadows_.extract({segment, row});
  return node ? std::move(node.mapped()) : nullptr;
}

void ShadowCache::expire(Rank solved) {
  const std::scoped_lock lock(mutex_);
  while (!expiry_.empty() && expiry_.begin()->first < solved) {
    shadows_.erase(expiry_.begin()->second);
    expiry_.erase(expiry_.begin());
  }
}

}  // namespace chomp
