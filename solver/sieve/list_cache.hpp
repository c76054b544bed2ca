// The P-lists that are in memory. When they outgrow their budget, those not read lately are dropped
// (the clock algorithm) and later come back from the table.
#pragma once

#include <oneapi/tbb/concurrent_hash_map.h>

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

#include "chomp/solver/sieve/p_list.hpp"
#include "chomp/solver/table.hpp"

namespace chomp {

/// Any thread may call any member.
class ListCache final : public ListSource {
 public:
  ListCache(const Table& table, std::size_t capacity) : table_(table), capacity_(capacity) {}

  std::shared_ptr<const PList> get(Span segment) override;

  /// Adds a list that the table does not hold yet. It stays, outside the capacity, until released.
  void pin(std::shared_ptr<const PList> list);
  /// Says that the table now holds the pinned list that starts at `first`.
  void release(Rank first);

 private:
  struct Entry {
    std::shared_ptr<const PList> list;
    mutable std::atomic<bool> read{false};
  };
  struct Hash {
    static std::size_t hash(Rank rank) { return hash_rank(rank); }
    static bool equal(Rank a, Rank b) { return a == b; }
  };
  // oneTBB's allocator would take address space of its own.
  using Map =
      tbb::concurrent_hash_map<Rank, Entry, Hash, std::allocator<std::pair<const Rank, Entry>>>;

  bool insert(std::shared_ptr<const PList> list);

  const Table& table_;
  std::size_t capacity_;
  Map lists_;

  std::mutex mutex_;        // Guards the members below. Taken before any accessor of lists_.
  std::deque<Rank> clock_;  // The lists that may be dropped.
  std::size_t bytes_ = 0;
};

}  // namespace chomp
