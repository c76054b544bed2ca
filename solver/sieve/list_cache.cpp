#include "chomp/solver/sieve/list_cache.hpp"

#include <utility>

namespace chomp {

std::shared_ptr<const PList> ListCache::get(Span segment) {
  if (Map::const_accessor entry; lists_.find(entry, segment.first)) {
    entry->second.read.store(true, std::memory_order_relaxed);
    return entry->second.list;
  }
  auto list = std::make_shared<const PList>(
      PList::load(segment, [this](Rank rank) { return table_.block_at(rank); }));
  if (insert(list)) release(segment.first);
  return list;
}

bool ListCache::insert(std::shared_ptr<const PList> list) {
  Map::accessor entry;
  if (!lists_.insert(entry, list->span().first)) return false;
  entry->second.list = std::move(list);
  return true;
}

void ListCache::pin(std::shared_ptr<const PList> list) {
  insert(std::move(list));
}

void ListCache::release(Rank first) {
  const std::scoped_lock lock(mutex_);
  Map::accessor entry;
  lists_.find(entry, first);
  bytes_ += entry->second.list->bytes();
  clock_.push_back(first);
  while (bytes_ > capacity_) {
    const Rank oldest = clock_.front();
    clock_.pop_front();
    lists_.find(entry, oldest);
    if (entry->second.read.exchange(false, std::memory_order_relaxed)) {
      clock_.push_back(oldest);
    } else {
      bytes_ -= entry->second.list->bytes();
      lists_.erase(entry);
    }
  }
}

}  // namespace chomp
