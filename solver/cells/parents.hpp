// Finding the parents of P-positions in a later layer.
//
// A bite leaves some rows equal. A parent has the first few of those longer, and all else the same:
//
//     # # # # # #          The P-positions that start 6,3,3 are neighbours in their list. Their
//     # # # + +            parents that start 6,5,4 have the same order and the same gaps. So one
//     # # # +              shift takes them all to their ranks.
//     ? ? ?
#pragma once

#include <algorithm>
#include <span>

#include "solver/cells/partitions.hpp"
#include "solver/cells/tails.hpp"

namespace chomp::cells {

using List = std::span<const Rank>;

/// Calls mark(offset) once for each winning move of each position in one piece of a layer.
template <typename Mark>
class Parents {
 public:
  Parents(const Partitions& partitions, const Tails& tails, Span piece, Mark mark)
      : partitions_(partitions), tails_(tails), piece_(piece), mark_(mark) {}

  /// The same first rows, in a list of P-positions and in the layer.
  struct Prefix {
    Rank rank;  ///< Of the first position that starts so.
    int cells;  ///< Those that are left for the other rows.
  };

  /// `list` has the P-positions that start like `child`. The rows so far are the same in `parent`,
  /// and the last has the length `cap`.
  void follow(List list, Prefix child, Prefix parent, int cap) {
    if (child.cells == 0 || cap == 1) return add_rows(parent, cap);
    if (is_listed(parent, cap)) return look_up(list, child, parent, cap);
    const Rank* const starts = partitions_.by_longest(child.cells);
    for (int length = 1; !list.empty(); ++length) {
      while (child.rank + starts[length] <= list.front()) ++length;
      const Prefix below = after(child, length);
      const List own = list.first(count_below(list, child.rank + starts[length]));
      list = list.subspan(own.size());
      if (length < cap) {
        const int rows = longest_run(own.back(), below, length);
        if (parent.cells - child.cells <= rows * (cap - length))
          lengthen(own, below, length, rows, parent, cap);
      }
      const Prefix same = after(parent, length);
      if (meets_piece(same, length)) follow(own, below, same, length);
    }
  }

 private:
  [[nodiscard]] Prefix after(Prefix prefix, int length) const {
    return {prefix.rank + partitions_.count(prefix.cells, length - 1), prefix.cells - length};
  }
  [[nodiscard]] bool meets_piece(Prefix prefix, int cap) const {
    return prefix.rank < piece_.end &&
           prefix.rank + partitions_.count(prefix.cells, cap) > piece_.first;
  }
  [[nodiscard]] bool is_listed(Prefix prefix, int cap) const {
    return tails_.has(prefix.cells, cap) && prefix.rank >= piece_.first &&
           prefix.rank + partitions_.count(prefix.cells, cap) <= piece_.end;
  }
  /// How many rows have the `length` of the last one of `prefix`, from that on, in the position
  /// `rank`.
  [[nodiscard]] int longest_run(Rank rank, Prefix prefix, int length) const {
    if (length == 1) return 1 + prefix.cells;
    int rows = 1;
    for (; prefix.cells >= length; ++rows) {
      prefix = after(prefix, length);
      if (rank < prefix.rank) break;
    }
    return rows;
  }
  /// Most lists are down to one member.
  static std::size_t count_below(List list, Rank end) {
    return list.back() < end ? list.size() : std::ranges::lower_bound(list, end) - list.begin();
  }

  void look_up(List list, Prefix child, Prefix parent, int cap) {
    const Tails::Lists& lists = tails_.lists(child.cells, parent.cells);
    const Rank end = partitions_.count(parent.cells, cap);
    const Rank by = parent.rank - piece_.first;
    for (const Rank rank : list) {
      for (const Tails::Offset* at = lists.of(rank - child.rank); *at < end; ++at) mark_(by + *at);
    }
  }

  /// The last row of `child` has the length `bitten`, and starts a run of at most that many `rows`.
  /// In the parent that row is longer, up to `cap`.
  void lengthen(List list, Prefix child, int bitten, int rows, Prefix parent, int cap) {
    const int exact = parent.cells - child.cells;  // The length that leaves no cell to add.
    if (exact <= cap) shift(list, child, after(parent, exact), bitten);
    if (rows == 1) return;
    const Prefix next = after(child, bitten);
    const List equal = list.subspan(count_below(list, next.rank));
    // The rows that follow must be able to take the other cells.
    for (int length = std::min(cap, exact - 1); (length - bitten) * rows >= exact - bitten;
         --length) {
      const Prefix longer = after(parent, length);
      if (rows == 2) {
        shift(equal, next, after(longer, exact - length + bitten), bitten);
      } else if (meets_piece(longer, length)) {
        lengthen(equal, next, bitten, rows - 1, longer, length);
      }
    }
  }

  void shift(List list, Prefix child, Prefix parent, int cap) {
    if (!meets_piece(parent, cap)) return;
    const Rank by = parent.rank - child.rank - piece_.first;
    if (parent.rank < piece_.first) list = list.subspan(count_below(list, 0 - by));
    for (const Rank rank : list) {
      if (rank + by >= piece_.size()) return;
      mark_(rank + by);
    }
  }

  /// A bite in the first column takes any rows off the end. Below a row of 1 there is only one way.
  void add_rows(Prefix parent, int cap) {
    const Rank end = std::min(parent.rank + partitions_.count(parent.cells, cap), piece_.end);
    for (Rank rank = std::max(parent.rank, piece_.first); rank < end; ++rank) {
      mark_(rank - piece_.first);
    }
  }

  const Partitions& partitions_;
  const Tails& tails_;
  Span piece_;
  Mark mark_;
};

}  // namespace chomp::cells
