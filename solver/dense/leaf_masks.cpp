#include "solver/dense/leaf_masks.hpp"

namespace chomp {

LeafMasks::LeafMasks(const Ranker& ranker, int rows, int low)
    : slab_{rows, low, ranker.widest(rows, ranker.size(rows, low - 1) + kLeafBits)},
      parents_(slab_.size(ranker)),
      widened_(size()),
      entering_(low == 0 ? 0 : 2 * ranker.size(rows - 1, width())) {
  const Ranker leaf(ranker.shape().lowest(rows).cut_to(width()));
  const Rank first = leaf.size(rows, low - 1);
  for (std::size_t bit = 0; bit < size(); ++bit) {
    const std::vector<int> position = leaf.unrank(first + bit);
    const auto suffix = [&](Rank rank, int length) {
      return static_cast<Suffix>(2 * (rank - leaf.size(rows, length - 1)) +
                                 (position[1] >= length ? 1 : 0));
    };
    parents_[bit].set(bit);
    widened_[bit].set(bit);
    leaf.for_each_child(position, [&](Bite bite, Rank child) {
      if (child < first) return entering_[suffix(child, bite.col - 1)].set(bit);
      parents_[child - first].set(bit);
      if (bite.row == 1) widened_[child - first].set(bit);
    });
    casts_.insert(casts_.end(), {kOnlyBit(bit), widened_[bit].bytes.data()});
    below_.push_back(suffix(first + bit, position[0]));
  }
}

}  // namespace chomp
