#include "solver/sieve/list_cache.hpp"

#include <oneapi/tbb/concurrent_hash_map.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <utility>

#include "solver/machine/limits.hpp"

namespace chomp {

struct ListCache::Entries {
  struct Entry {
    List list;
    mutable std::atomic<bool> read{false};

    [[nodiscard]] List use() const {
      read.store(true, std::memory_order_relaxed);
      return list;
    }
  };
  struct Hash {
    static std::size_t hash(Rank rank) { return hash_rank(rank); }
    static bool equal(Rank a, Rank b) { return a == b; }
  };
  // oneTBB's allocator would take address space of its own.
  using Map =
      tbb::concurrent_hash_map<Rank, Entry, Hash, std::allocator<std::pair<const Rank, Entry>>>;

  struct Pool {
    Map by_first_rank;
    std::deque<Rank> clock;  // The lists that are not pinned.
    std::size_t bytes = 0;   // Of those.

    /// Moves the clock on, which may drop a list.
    void tick() {
      Map::accessor oldest;
      by_first_rank.find(oldest, clock.front());
      clock.pop_front();
      const auto& [list, read] = oldest->second;
      if (read.exchange(false, std::memory_order_relaxed) || list.use_count() > 1) {
        return clock.push_back(oldest->first);
      }
      bytes -= list->bytes();
      by_first_rank.erase(oldest);
    }
  };

  void enter(Pool& pool, Rank first, const PList& list) {
    const std::scoped_lock lock(mutex);
    pool.bytes += list.bytes();
    pool.clock.push_back(first);
  }

  std::mutex mutex;  // Guards the clocks and the bytes. Taken before any accessor of a map.
  Pool segments;
  Pool batches;
};

ListCache::ListCache(Settings settings, Load load)
    : settings_(settings), load_(std::move(load)), entries_(std::make_unique<Entries>()) {}

ListCache::~ListCache() {
  constexpr std::size_t kWorthReturning = 8U << 20U;
  const std::size_t bytes = entries_->segments.bytes + entries_->batches.bytes;
  entries_.reset();
  if (bytes >= kWorthReturning) return_freed_memory();
}

ListCache::List ListCache::find(Span segment) {
  Entries::Map::const_accessor entry;
  return entries_->segments.by_first_rank.find(entry, segment.first) ? entry->second.use()
                                                                     : nullptr;
}

ListCache::List ListCache::get(Span segment) {
  if (List list = find(segment)) return list;
  List batch = batch_from(segment.first - segment.first % settings_.batch_ranks);
  // It may have been loaded before this segment was saved.
  return batch->span().end >= segment.end ? batch : add(load_(segment));
}

ListCache::List ListCache::batch_from(Rank first) {
  Entries::Map::accessor entry;  // Others who want this batch wait for it.
  entries_->batches.by_first_rank.insert(entry, first);
  if (entry->second.list) return entry->second.use();
  entry->second.list = std::make_shared<const PList>(load_({first, first + settings_.batch_ranks}));
  List batch = entry->second.list;
  entry.release();
  entries_->enter(entries_->batches, first, *batch);
  make_room(0);
  return batch;
}

ListCache::List ListCache::add(PList list) {
  List added = std::make_shared<const PList>(std::move(list));
  Entries::Map::accessor entry;
  if (!entries_->segments.by_first_rank.insert(entry, added->span().first))
    return entry->second.list;
  entry->second.list = added;
  entry.release();
  release(added->span());
  return added;
}

void ListCache::pin(List list) {
  Entries::Map::accessor entry;
  entries_->segments.by_first_rank.insert(entry, list->span().first);
  entry->second.list = std::move(list);
}

void ListCache::release(Span segment) {
  Entries::Map::const_accessor entry;
  entries_->segments.by_first_rank.find(entry, segment.first);
  const PList& list = *entry->second.list;  // No clock has it yet, so it stays.
  entry.release();
  entries_->enter(entries_->segments, segment.first, list);
  make_room(0);
}

bool ListCache::make_room(std::size_t bytes) {
  auto& [mutex, segments, batches] = *entries_;
  const std::scoped_lock lock(mutex);
  for (std::size_t turns = 2 * (segments.clock.size() + batches.clock.size());
       segments.bytes + batches.bytes + bytes > settings_.capacity; --turns) {
    Entries::Pool& pool =
        batches.bytes > settings_.batch_share || segments.clock.empty() ? batches : segments;
    if (turns == 0 || pool.clock.empty()) return false;
    pool.tick();
  }
  return true;
}

}  // namespace chomp
