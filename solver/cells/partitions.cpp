#include "solver/cells/partitions.hpp"

namespace chomp::cells {

Partitions::Partitions(int most_cells) : stride_(most_cells + 1), counts_(stride_ * stride_) {
  std::fill_n(counts_.begin(), stride_, 1);
  for (int cells = 1; cells <= most_cells; ++cells) {
    for (int longest = 1; longest <= most_cells; ++longest) {
      counts_[cells * stride_ + longest] =
          count(cells, longest - 1) + (longest <= cells ? count(cells - longest, longest) : 0);
    }
  }
}

Position Partitions::position(int cells, Rank rank) const {
  std::vector<int> rows;
  for (; cells > 0; cells -= rows.back()) {
    const Rank* const counts = by_longest(cells);
    rows.push_back(static_cast<int>(std::upper_bound(counts, counts + cells, rank) - counts));
    rank -= counts[rows.back() - 1];
  }
  return Position(rows);
}

}  // namespace chomp::cells
