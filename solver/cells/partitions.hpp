// Ranks among the positions with exactly the same number of cells, in dictionary order.
//
//     5 cells    rank 0: 1,1,1,1,1    1: 2,1,1,1    2: 2,2,1    3: 3,1,1    4: 3,2    ...
//
// Each row adds the number of ways to spend the cells that are left on shorter rows.
#pragma once

#include <algorithm>
#include <vector>

#include "solver/core/ranks.hpp"

namespace chomp::cells {

/// Up to here, ranks fit 63 bits.
inline constexpr int kMaxCells = 400;

class Partitions {
 public:
  explicit Partitions(int most_cells);

  /// The positions of that many cells with no row longer than `longest` >= 0.
  [[nodiscard]] Rank count(int cells, int longest) const { return by_longest(cells)[longest]; }
  [[nodiscard]] Rank count(int cells) const { return count(cells, cells); }
  /// The same for each `longest` up to `most_cells`.
  [[nodiscard]] const Rank* by_longest(int cells) const { return &counts_[cells * stride_]; }

  [[nodiscard]] Position position(int cells, Rank rank) const;

 private:
  std::size_t stride_;
  std::vector<Rank> counts_;
};

}  // namespace chomp::cells
