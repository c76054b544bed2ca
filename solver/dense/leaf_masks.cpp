#include "solver/dense/leaf_masks.hpp"

namespace chomp {

LeafMasks::LeafMasks(const Ranker& ranker, int rows, const LeafMasks* below)
    : width_(ranker.widest(rows, kLeafBits)) {
  const Ranker leaf(ranker.shape().lowest(rows).cut_to(width_));
  parents_.resize(leaf.total());
  widened_.resize(leaf.total());
  for (Rank rank = 0; rank < leaf.total(); ++rank) {
    const std::vector<int> position = leaf.unrank(rank);
    parents_[rank].set(rank);
    widened_[rank].set(rank);
    leaf.for_each_child(position, [&](Bite bite, Rank child) {
      parents_[child].set(rank);
      if (bite.row == 1) widened_[child].set(rank);
    });
    if (below != nullptr) {
      const Rank suffix = rank - leaf.size(rows, position[0] - 1);
      shadows_.push_back(position[1] == position[0] ? below->widened(suffix) : kOnlyBit(suffix));
    }
  }
}

Leaves make_leaves(const Ranker& ranker) {
  const int all = ranker.box().rows;
  const auto is_wide = [&](int rows) {
    return rows < all && ranker.bound(rows) >= 2 && ranker.size(rows, 2) <= kLeafBits;
  };
  Leaves leaves(all);
  for (int rows = 2; rows < all; ++rows) {
    if (!is_wide(rows) && !is_wide(rows + 1)) continue;
    leaves[rows] = std::make_unique<LeafMasks>(ranker, rows, leaves[rows - 1].get());
  }
  return leaves;
}

}  // namespace chomp
