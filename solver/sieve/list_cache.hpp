// The P-positions of solved segments, as later segments read them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "solver/dense/bitmap.hpp"

namespace chomp {

/// One segment's, in the form that is quickest to read: 16-bit offsets, in pages of 65,536 ranks.
/// Immutable, so any thread may read it.
class PList {
 public:
  /// `offsets` rise, and count from span.first.
  PList(Span span, std::span<const Offset> offsets);
  /// Reads a solved span. block_at(rank) gives the block that holds `rank`, and the ranks rise.
  static PList load(Span span, const std::function<Block(Rank)>& block_at);

  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] std::size_t bytes() const;

  /// Sets out[rank - part.first] for each P-position in `part`, which lies within span().
  void mark(Span part, Word* out) const;

 private:
  /// How many P-positions lie before `offset`.
  [[nodiscard]] std::size_t count_below(Rank offset) const;

  Span span_;
  std::vector<std::uint32_t> page_starts_;  // Indices into offsets_, with one past the last page.
  std::vector<std::uint16_t> offsets_;
};

/// The lists that are in memory. When they outgrow the capacity, those that nobody holds and that
/// were not read lately are dropped (the clock algorithm). Any thread may call any member.
class ListCache {
 public:
  using List = std::shared_ptr<const PList>;

  /// `load` reads a list that is wanted and is not here.
  ListCache(std::size_t capacity, std::function<PList(Span)> load);
  ListCache(const ListCache&) = delete;
  ListCache& operator=(const ListCache&) = delete;
  ~ListCache();

  /// Null if it is not here.
  List find(Span segment);
  List get(Span segment);
  /// Returns the list that is then here for that segment.
  List add(PList list);

  /// Adds a list that could not be loaded yet. It stays, outside the capacity, until released.
  void pin(List list);
  void release(Span segment);

  /// Drops lists to leave room for `bytes` more. Returns whether there is room then.
  bool make_room(std::size_t bytes);

 private:
  struct Entries;

  std::size_t capacity_;
  std::function<PList(Span)> load_;
  std::unique_ptr<Entries> entries_;
};

}  // namespace chomp
