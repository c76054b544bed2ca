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
  const double squareness = std::min(1.0, (box.rows - 1.0) / std::max(1, box.cols));
  return 1e-9 * (55 + 3 * doublings + 40 * squareness + 0.02 * rarity) / rarity;
}

double p_positions(Box box) {
  return approximate_size(box) / estimate_rarity(box);
}

/// The time to read lists for the lengths of the first row that no shadow reaches.
double seconds_past_shadow(Box box, const Tuning& tuning) {
  constexpr double kSecondsPerEntry = 2e-9;
  constexpr double kSecondsPerReload = 16e-9;
  const int reach = widest_within(box.rows - 1, tuning.shadow_positions);
  const double past = box.cols - std::min(box.cols, reach);
  const double lists = past * past / (past + 1.0 * box.cols / box.rows + 1) / 2;
  const double wanted = 2 * (p_positions(box) - p_positions({box.rows, std::max(0, reach)}));
  const double missed = 1 - std::min(1.0, static_cast<double>(tuning.list_bytes) / (1 + wanted));
  return past == 0 ? 0 : p_positions(box) * lists * (kSecondsPerEntry + missed * kSecondsPerReload);
}

double seconds_for(Box box, const Tuning& tuning) {
  return approximate_size(box) * seconds_per_position(box) + seconds_past_shadow(box, tuning);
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

double estimate_work(int rows, Rank end, const Tuning& tuning) {
  if (end == 0) return 0;
  const Box below{rows, widest_within(rows, end)};
  const Box above{rows, below.cols + 1};
  const double share = (static_cast<double>(end) - approximate_size(below)) /
                       (approximate_size(above) - approximate_size(below));
  return std::lerp(seconds_for(below, tuning), seconds_for(above, tuning), share);
}

Progress solve_progress(const Ranker& ranker, Span done, const Tuning& tuning) {
  const auto work_to = [&](Rank end) { return estimate_work(ranker.box().rows, end, tuning); };
  const double before = work_to(done.first);
  return {"solving", static_cast<double>(done.size()),
          static_cast<double>(ranker.total() - done.first),
          (work_to(done.end) - before) / (work_to(ranker.total()) - before)};
}

Estimate estimate_solve(Box box, Rank solved, int threads, std::uint64_t memory, Layout layout) {
  constexpr double kStartSeconds = 0.04;
  constexpr double kEmptyStoreBytes = 20e3;
  const double left = std::max(0.0, approximate_size(box) - static_cast<double>(solved));
  const double rarity = estimate_rarity(box);
  const double bits_per_p = std::log2(rarity) + 1.25;
  double seconds = left * seconds_per_position(box);
  if (const auto size = box_size(box)) {
    const Tuning tuning = tune(box, threads, memory, layout);
    memory = tuning.peak_bytes();
    seconds = estimate_work(box.rows, *size, tuning) -
              estimate_work(box.rows, std::min(solved, *size), tuning);
  }
  return {.positions = left,
          .p_positions = left / rarity,
          .seconds = kStartSeconds + seconds / speedup(threads) / layout.shards,
          .memory_bytes = static_cast<double>(memory),
          .disk_bytes = kEmptyStoreBytes + left / rarity * bits_per_p / 8 / layout.shards};
}

}  // namespace chomp
