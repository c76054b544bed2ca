// The tables that a workspace has computed in memory, and the choice of what to compute next.
//
// A single position is solved at its own cost. But queries come one by one, and a batch must not
// solve the same ground for each. So every position that has to be computed earns a credit, in
// proportion to its cost. That is spent on solving more than was asked: first the earlier shapes
// with it, then the box around those, then more of the arms that keep growing. The total stays
// within a few times the cost of solving each position alone, and is far less when they lie close
// together.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "library/answers/lookup.hpp"

namespace chomp {

/// Whether it has so few positions that solving it takes a moment.
bool is_instant(const Shape& shape);

/// Whether that is so of the position, or the box around it takes about a second. If it holds, it
/// holds for the transpose and for every position within. The limits are sizes, not times, so that
/// every machine answers the same positions.
bool is_quick(const Position& position);

/// For one thread.
class Computed {
 public:
  /// Extends a table to a shape within some memory, or throws LimitError at once.
  using Sieve = std::function<void(MemoryTable&, const Shape&, double memory)>;

  explicit Computed(std::size_t cache_bytes) : cache_bytes_(cache_bytes) {}

  [[nodiscard]] Tables tables() const;
  [[nodiscard]] Lookup& lookup() { return lookup_; }

  /// Solves a shape that covers `position`. All tables together stay within `memory`.
  void cover(const Position& position, double memory, const Sieve& sieve);
  /// Solves exactly `shape`, in place of all else.
  void replace_with(const Shape& shape, double memory, const Sieve& sieve);

 private:
  struct Entry {
    Shape shape;  // What it answers for, as stored.
    std::shared_ptr<MemoryTable> table;
  };

  /// The table that a solve of `shape` would extend, or null.
  [[nodiscard]] std::shared_ptr<MemoryTable> begun_for(const Shape& shape) const;
  /// In positions.
  [[nodiscard]] double work_for(const Shape& shape) const;
  /// The position itself or the box around it, whichever is less work.
  [[nodiscard]] Shape least_cover(const Position& position) const;
  /// The most useful shape around `needed` that takes no more work than `budget`.
  [[nodiscard]] Shape most_for(const Shape& needed, double budget) const;
  void solve(const Shape& shape, double memory, const Sieve& sieve);

  std::size_t cache_bytes_;
  std::deque<Entry> entries_;  // The newest first.
  Lookup lookup_;
  double credit_ = 0;
};

}  // namespace chomp
