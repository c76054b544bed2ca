// All that the dense sieve works out in advance for one shape.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "solver/dense/wave_plan.hpp"

namespace chomp {

/// Any thread may use it. The ranker must outlive it.
class Leaves {
 public:
  /// For slabs of up to `capacity` positions.
  Leaves(const Ranker& ranker, Rank capacity);

  /// The first leaf of each number of rows. It is null where no leaf is wider than one column,
  /// unless the next needs it.
  [[nodiscard]] const std::unique_ptr<const LeafMasks>* masks() const { return masks_.data(); }

  /// The plan for the first `count` positions of `rows` rows, or null if they are not worth a wave.
  /// It is made on first use.
  [[nodiscard]] const WavePlan* wave_for(int rows, Rank count) const {
    return count >= waves_[rows].least && count <= waves_[rows].most ? plan(rows) : nullptr;
  }

 private:
  struct Wave {
    Rank least = 1;
    Rank most = 0;
    int width = 0;
    std::once_flag made;
    std::optional<WavePlan> plan;
  };

  /// The widest box of `rows` rows that a wave can take.
  [[nodiscard]] int widest_wave(int rows) const;
  [[nodiscard]] const WavePlan* plan(int rows) const;

  const Ranker& ranker_;
  Rank largest_wave_;
  std::vector<std::unique_ptr<const LeafMasks>> masks_;
  mutable std::vector<Wave> waves_;
  mutable std::mutex mutex_;                // Guards the member below.
  mutable std::deque<LeafMasks> two_rows_;  // The leaves of two rows that follow the first.
};

}  // namespace chomp
