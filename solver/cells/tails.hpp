// The parents of every short ending of a position, listed once.
//
// Most rows of a position are short, and the same few endings occur under very many first rows.
// Looking an ending up is several times as quick as following it row by row.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/monitor.hpp"
#include "solver/cells/partitions.hpp"

namespace chomp::cells {

class Tails {
 public:
  using Offset = std::uint16_t;

  /// For the endings of one size, their parents of another.
  struct Lists {
    std::vector<std::uint32_t> starts;  ///< By the ending's rank.
    std::vector<Offset>
        parents;  ///< Their ranks, in order. Each list ends with the greatest Offset.

    [[nodiscard]] const Offset* of(Rank ending) const { return &parents[starts[ending]]; }
  };

  /// Adds the parents with one cell more than so far, if they are common enough to be worth it.
  void grow(const Partitions& partitions, int layer, const Resources& resources);
  static double estimate_bytes(int layer);

  /// Whether it has all parents of that many cells with no row longer than `cap`.
  [[nodiscard]] bool has(int cells, int cap) const {
    return cells < std::ssize(caps_) && cap <= caps_[cells];
  }
  [[nodiscard]] const Lists& lists(int child_cells, int parent_cells) const {
    return lists_[parent_cells][child_cells];
  }

 private:
  std::vector<int> caps_;                  // By the parents' cells.
  std::vector<std::vector<Lists>> lists_;  // By the parents' cells, and then by the endings'.
};

}  // namespace chomp::cells
