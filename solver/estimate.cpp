#include "chomp/solver/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "chomp/solver/sieve/tuning.hpp"

namespace chomp {
namespace {

/// Threads share caches and memory bandwidth. Only the loss at two threads is measured.
double speedup(int threads) {
  return threads / (1 + 0.05 * std::log2(threads));
}

double seconds_per_position(Box box) {
  const double rarity = estimate_rarity(box);
  // Larger boxes have more fixed rows, and squarer ones serve fewer of them from shadows.
  const double doublings = std::clamp(std::log2(approximate_size(box)) - 30, 0.0, 100.0);
  const double squareness = std::min(1.0, 1.0 * box.rows / std::max(1, box.cols));
  return 1e-9 * (55 + 3 * doublings + 40 * squareness + 0.02 * rarity) / rarity;
}

/// The lists that a position reads for the lengths of its first row that no shadow reaches.
double lists_past_shadow(Box box, const Tuning& tuning) {
  const double past =
      box.cols - std::min(box.cols, widest_within(box.rows - 1, tuning.shadow_positions));
  return past * past / (past + 1.0 * box.cols / box.rows + 1) / 2;
}

}  // namespace

double approximate_size(Box box) {
  const auto [short_side, long_side] = box.upright();
  double size = 1;
  for (int k = 1; k <= short_side && std::isfinite(size); ++k) size = size * (long_side + k) / k;
  return size;
}

double estimate_rarity(Box box) {
  const double rows = box.rows;
  return std::max(2.0, rows * (0.3 * box.cols + 0.31 * rows));
}

double estimate_work(int rows, Rank end) {
  return static_cast<double>(end) * seconds_per_position({rows, widest_within(rows, end) + 1});
}

Estimate estimate_solve(Box box, Rank solved, int threads, std::uint64_t memory) {
  constexpr double kStartSeconds = 0.04;
  constexpr double kEmptyStoreBytes = 20e3;
  const double left = std::max(0.0, approximate_size(box) - static_cast<double>(solved));
  const double rarity = estimate_rarity(box);
  const double bits_per_p = std::log2(rarity) + 1.25;
  constexpr double kSecondsPerListEntry = 4e-9;
  double seconds = left * seconds_per_position(box);
  if (box_size(box)) {
    const Tuning tuning = tune(box, threads, memory);
    memory = tuning.peak_bytes();
    seconds += left / rarity * lists_past_shadow(box, tuning) * kSecondsPerListEntry;
  }
  return {.positions = left,
          .p_positions = left / rarity,
          .seconds = kStartSeconds + seconds / speedup(threads),
          .memory_bytes = static_cast<double>(memory),
          .disk_bytes = kEmptyStoreBytes + left / rarity * bits_per_p / 8};
}

}  // namespace chomp
