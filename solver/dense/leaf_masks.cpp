#include "solver/dense/leaf_masks.hpp"

#include <mutex>
#include <optional>

#include "solver/core/ranks.hpp"

namespace chomp {

const LeafMasks& LeafMasks::of(int rows) {
  static std::array<std::once_flag, kMaxTableRows + 1> built;
  static std::array<std::optional<LeafMasks>, kMaxTableRows + 1> masks;
  std::call_once(built.at(rows), [&] { masks[rows].emplace(rows); });
  return *masks[rows];
}

LeafMasks::LeafMasks(int rows) : width_(widest_within(rows, kLeafBits)) {
  const Ranker ranker({rows, width_});
  parents_.resize(ranker.total());
  widened_.resize(ranker.total());
  for (Rank rank = 0; rank < ranker.total(); ++rank) {
    const std::vector<int> position = ranker.unrank(rank);
    parents_[rank].set(rank);
    widened_[rank].set(rank);
    ranker.for_each_child(position, [&](Bite bite, Rank child) {
      parents_[child].set(rank);
      if (bite.row == 1) widened_[child].set(rank);
    });
    if (rows > 2) {
      const Rank suffix = rank - ranker.size(rows, position[0] - 1);
      const bool flush = position[1] == position[0];
      shadows_.push_back(flush ? of(rows - 1).widened(suffix) : kOnlyBit(suffix));
    }
  }
}

}  // namespace chomp
