#include "solver/dense/leaves.hpp"

#include <algorithm>

#include "solver/cost/cost_model.hpp"

namespace chomp {
namespace {

/// A smaller box has too few leaves to a level.
constexpr Rank kSmallestWave = Rank{1} << 15U;
/// With fewer rows, a level has only one leaf.
constexpr int kFewestWaveRows = 4;
/// Each fixed row costs every leaf of a wave a few steps.
constexpr int kMostFixedRows = 10;
/// Smaller leaves are quicker one by one.
constexpr std::size_t kSmallestLeaf = kLeafBits / 4;
/// Past this, two rows take so many leaves that their masks crowd the cache.
constexpr int kWidestWave = 100;

}  // namespace

Leaves::Leaves(const Ranker& ranker, Rank capacity)
    : ranker_(ranker),
      largest_wave_(std::min(capacity, cost::kLargestWave)),
      masks_(ranker.box().rows),
      waves_(ranker.box().rows + 1) {
  const int all = ranker.box().rows;
  const auto is_wide = [&](int rows) {
    return rows < all && ranker.bound(rows) >= 2 && ranker.size(rows, 2) <= kLeafBits;
  };
  for (int rows = 2; rows < all; ++rows) {
    if (!is_wide(rows) && !is_wide(rows + 1)) continue;
    masks_[rows] = std::make_unique<LeafMasks>(ranker, rows);
    if (rows < kFewestWaveRows) continue;
    Wave& wave = waves_[rows];
    wave.width = widest_wave(rows);
    wave.least = std::max<Rank>(std::min(kSmallestWave, capacity / 8), masks_[rows]->size() + 1);
    wave.most = ranker.size(rows, wave.width);
  }
}

int Leaves::widest_wave(int rows) const {
  int lowest = rows;
  while (lowest > 2 && rows - lowest < kMostFixedRows && masks_[lowest - 1] &&
         masks_[lowest - 1]->size() >= kSmallestLeaf) {
    --lowest;
  }
  const int width = masks_[lowest]->width();
  return std::min({lowest == 2 ? std::max(width, kWidestWave) : width, ranker_.bound(rows),
                   ranker_.widest(rows, largest_wave_)});
}

const WavePlan* Leaves::plan(int rows) const {
  Wave& wave = waves_[rows];
  std::call_once(wave.made, [&] {
    std::vector<const LeafMasks*> kinds{masks_[rows].get()};
    const std::scoped_lock lock(mutex_);
    for (std::size_t later = 0; kinds.back()->width() < wave.width;) {
      const Slab last = kinds.back()->slab();
      if (last.rows == 2 && later == two_rows_.size()) {
        two_rows_.emplace_back(ranker_, 2, last.high + 1);
      }
      kinds.push_back(last.rows == 2 ? &two_rows_[later++] : masks_[last.rows - 1].get());
    }
    wave.plan = plan_wave(ranker_, kinds, wave.width);
  });
  return wave.plan ? &*wave.plan : nullptr;
}

}  // namespace chomp
