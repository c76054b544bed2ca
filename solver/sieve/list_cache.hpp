// The P-positions of solved segments, as later segments read them.
#pragma once

#include <functional>
#include <memory>

#include "solver/table/list.hpp"

namespace chomp {

/// The lists that are in memory. When they outgrow the capacity, those that nobody holds and that
/// were not read lately are dropped (the clock algorithm). Any thread may call any member.
///
/// A large solve reads far more lists than fit. Neighbouring segments have neighbouring children,
/// so those lists are loaded in batches. Each is then not needed again for a whole slice. So the
/// batches have a share of their own, and do not push out what will be read again soon.
class ListCache {
 public:
  using List = std::shared_ptr<const PList>;
  /// Reads the segments that start in a span, as far as they are saved.
  using Load = std::function<PList(Span)>;

  struct Settings {
    std::size_t capacity = 0;
    std::size_t batch_share = 0;  ///< Of the capacity. Batches also take what is free.
    Rank batch_ranks = 1;
  };

  ListCache(Settings settings, Load load);
  ListCache(const ListCache&) = delete;
  ListCache& operator=(const ListCache&) = delete;
  ~ListCache();

  /// The list that was added or pinned for that segment, or null if it is not here.
  List find(Span segment);
  /// A list that covers the segment.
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

  List batch_from(Rank first);

  Settings settings_;
  Load load_;
  std::unique_ptr<Entries> entries_;
};

}  // namespace chomp
