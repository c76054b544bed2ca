#include "solver/sieve/list_cache.hpp"

#include <oneapi/tbb/concurrent_hash_map.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <deque>
#include <mutex>
#include <utility>

namespace chomp {
namespace {

/// Rounds up to one of 16 sizes between powers of two. With lists of every size coming and going,
/// glibc's search for a free chunk took an eighth of a large solve.
std::size_t size_class(std::size_t count) {
  const std::size_t step = std::max<std::size_t>(1, std::bit_floor(count) / 16);
  return (count + step - 1) / step * step;
}

}  // namespace

PList::PList(Span span, std::span<const Offset> offsets)
    : span_(span), page_starts_(span.size() / kPage + 2) {
  offsets_.reserve(size_class(offsets.size()));
  offsets_.assign(offsets.begin(), offsets.end());
  auto start = offsets.begin();
  for (std::size_t page = 1; page < page_starts_.size(); ++page) {
    start = std::lower_bound(start, offsets.end(), page * kPage);
    page_starts_[page] = static_cast<std::uint32_t>(start - offsets.begin());
  }
}

std::size_t PList::bytes() const {
  constexpr std::size_t kBookkeeping = 256;  // This object, its allocations and its cache entry.
  return kBookkeeping + 4 * page_starts_.size() + 2 * offsets_.capacity();
}

std::size_t PList::count_below(Rank offset) const {
  if (offset == 0) return 0;
  if (offset == span_.size()) return offsets_.size();
  const Rank page = offset / kPage;
  return std::lower_bound(offsets_.begin() + page_starts_[page],
                          offsets_.begin() + page_starts_[page + 1], offset % kPage) -
         offsets_.begin();
}

PList::Marker::Marker(std::shared_ptr<const PList> list, Span part)
    : list_(std::move(list)),
      from_(part.first - list_->span_.first),
      page_(from_ / kPage),
      next_(list_->count_below(from_)),
      end_(list_->count_below(from_ + part.size())) {}

void PList::Marker::mark_page(Word* out) {
  if (next_ == end_) return;
  const std::size_t page_end = std::min<std::size_t>(list_->page_starts_[page_ + 1], end_);
  bits::set_each(out, std::span(list_->offsets_).subspan(next_, page_end - next_),
                 static_cast<std::ptrdiff_t>(page_++ * kPage - from_));
  next_ = page_end;
}

void PList::Marker::skip_page() {
  if (next_ != end_) next_ = std::min<std::size_t>(list_->page_starts_[++page_], end_);
}

struct ListCache::Entries {
  struct Entry {
    List list;
    mutable std::atomic<bool> read{false};
  };
  struct Hash {
    static std::size_t hash(Rank rank) { return hash_rank(rank); }
    static bool equal(Rank a, Rank b) { return a == b; }
  };
  // oneTBB's allocator would take address space of its own.
  using Map =
      tbb::concurrent_hash_map<Rank, Entry, Hash, std::allocator<std::pair<const Rank, Entry>>>;

  Map by_first_rank;
  std::atomic<unsigned> loads = 0;
  std::mutex mutex;         // Guards the members below. Taken before any accessor of the map.
  std::deque<Rank> clock;   // The lists that are not pinned.
  std::deque<Rank> loaded;  // Those of them that go first.
  std::size_t bytes = 0;
};

ListCache::ListCache(std::size_t capacity, std::function<PList(Span)> load)
    : capacity_(capacity), load_(std::move(load)), entries_(std::make_unique<Entries>()) {}

ListCache::~ListCache() = default;

ListCache::List ListCache::find(Span segment) {
  Entries::Map::const_accessor entry;
  if (!entries_->by_first_rank.find(entry, segment.first)) return nullptr;
  entry->second.read.store(true, std::memory_order_relaxed);
  return entry->second.list;
}

ListCache::List ListCache::get(Span segment) {
  constexpr unsigned kLoadsForOneKept = 16;
  if (List list = find(segment)) return list;
  return add(load_(segment), ++entries_->loads % kLoadsForOneKept != 0);
}

ListCache::List ListCache::add(PList list, bool drop_next) {
  List added = std::make_shared<const PList>(std::move(list));
  Entries::Map::accessor entry;
  if (!entries_->by_first_rank.insert(entry, added->span().first)) return entry->second.list;
  entry->second.list = added;
  entry.release();
  enter(added->span(), drop_next);
  return added;
}

void ListCache::pin(List list) {
  Entries::Map::accessor entry;
  entries_->by_first_rank.insert(entry, list->span().first);
  entry->second.list = std::move(list);
}

void ListCache::release(Span segment) {
  enter(segment, false);
}

void ListCache::enter(Span segment, bool drop_next) {
  {
    const std::scoped_lock lock(entries_->mutex);
    Entries::Map::const_accessor entry;
    entries_->by_first_rank.find(entry, segment.first);
    entries_->bytes += entry->second.list->bytes();
    (drop_next ? entries_->loaded : entries_->clock).push_back(segment.first);
  }
  make_room(0);
}

bool ListCache::make_room(std::size_t bytes) {
  auto& [lists, loads, mutex, clock, loaded, used] = *entries_;
  const std::scoped_lock lock(mutex);
  // The newest are left alone, since their readers still hold them.
  constexpr std::size_t kNewest = 64;
  for (std::size_t turns = 2 * (clock.size() + loaded.size());
       used + bytes > capacity_ && turns > 0; --turns) {
    std::deque<Rank>& queue = loaded.size() > kNewest || clock.empty() ? loaded : clock;
    if (queue.empty()) break;
    Entries::Map::accessor oldest;
    lists.find(oldest, queue.front());
    queue.pop_front();
    const auto& [list, read] = oldest->second;
    if (read.exchange(false, std::memory_order_relaxed) || list.use_count() > 1) {
      clock.push_back(oldest->first);
    } else {
      used -= list->bytes();
      lists.erase(oldest);
    }
  }
  return used + bytes <= capacity_;
}

}  // namespace chomp
