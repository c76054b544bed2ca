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
  static constexpr Rank kPage = Rank{1} << 16U;

  /// `offsets` rise, and count from span.first.
  PList(Span span, std::span<const Offset> offsets);

  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] std::size_t bytes() const;

  /// Marks the P-positions of some part of a list, a page at a time.
  class Marker {
   public:
    /// `part` lies within the list's span.
    Marker(std::shared_ptr<const PList> list, Span part);

    /// Sets out[rank - part.first] for the next P-positions. After n calls, all bits that were set
    /// lie below n * kPage, and all below (n - 1) * kPage are set. So one call touches two pages.
    void mark_page(Word* out);
    /// Counts as such a call, and sets nothing.
    void skip_page();

   private:
    std::shared_ptr<const PList> list_;
    Rank from_;
    Rank page_;
    std::size_t next_;
    std::size_t end_;
  };

 private:
  /// How many P-positions lie before `offset`.
  [[nodiscard]] std::size_t count_below(Rank offset) const;

  Span span_;
  std::vector<std::uint32_t> page_starts_;  // Indices into offsets_, with one past the last page.
  std::vector<std::uint16_t> offsets_;
};

/// The lists that are in memory. When they outgrow the capacity, those that nobody holds and that
/// were not read lately are dropped (the clock algorithm). Any thread may call any member.
///
/// A large solve reads far more lists than fit, each once for every slice. They must not push out
/// those that will be read again soon. So most lists that are loaded are the next to be dropped.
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
  List add(PList list, bool drop_next = false);

  /// Adds a list that could not be loaded yet. It stays, outside the capacity, until released.
  void pin(List list);
  void release(Span segment);

  /// Drops lists to leave room for `bytes` more. Returns whether there is room then.
  bool make_room(std::size_t bytes);

 private:
  struct Entries;

  void enter(Span segment, bool drop_next);

  std::size_t capacity_;
  std::function<PList(Span)> load_;
  std::unique_ptr<Entries> entries_;
};

}  // namespace chomp
