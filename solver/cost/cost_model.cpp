#include "solver/cost/cost_model.hpp"

#include <algorithm>
#include <cmath>

namespace chomp::cost {
namespace {

double seconds_per_p_position(Box box) {
  const double doublings =
      std::clamp(std::log2(approximate_size(box)) - kFirstDoubling, 0.0, 100.0);
  const double squareness = std::min(1.0, (box.rows - 1.0) / std::max(1, box.cols));
  return 1e-9 * (kSieveNanoseconds + kNanosecondsPerDoubling * doublings +
                 kNanosecondsForSquare * squareness + kNanosecondsPerPosition * rarity(box));
}

/// The time to read lists for the lengths of the first row that no shadow reaches.
double seconds_past_shadow(Box box, Caches caches) {
  const int reach = widest_within(box.rows - 1, caches.shadow_positions);
  if (reach >= box.cols || !box_size(box)) return 0;
  const double past = box.cols - reach;
  const double lists = past * past / (past + 1.0 * box.cols / box.rows + 1) / 2;
  const double wanted = 2 * (p_positions(box) - p_positions({box.rows, std::max(0, reach)}));
  const double missed = 1 - std::min(1.0, static_cast<double>(caches.list_bytes) / (1 + wanted));
  return p_positions(box) * lists * (kSecondsToMarkEntry + missed * kSecondsToReloadEntry);
}

}  // namespace

double rarity(Box box) {
  const double rows = box.rows;
  return std::max(2.0, rows * (kRarityPerCell * box.cols + kRarityPerRowSquared * rows));
}

double p_positions(Box box) {
  return approximate_size(box) / rarity(box);
}

double block_bytes(Box box, double positions) {
  return positions / rarity(box) * (std::log2(rarity(box)) + kBitsAboveRarity) / 8;
}

double speedup(int threads) {
  return threads / (1 + kLossPerThreadDoubling * std::log2(threads));
}

double sieve_seconds(Box box, Caches caches) {
  return p_positions(box) * seconds_per_p_position(box) + seconds_past_shadow(box, caches);
}

double sieve_seconds(int rows, Rank end, Caches caches) {
  if (end == 0) return 0;
  const Box below{rows, widest_within(rows, end)};
  const Box above{rows, below.cols + 1};
  const double share = (static_cast<double>(end) - approximate_size(below)) /
                       (approximate_size(above) - approximate_size(below));
  return std::lerp(sieve_seconds(below, caches), sieve_seconds(above, caches), share);
}

/// A list has nine bits for each P-position, and one for every 256 positions. A segment has an
/// entry, and loses about two bytes to rounding.
double gpu_tile_bytes(Box box, double segments) {
  return (9 * p_positions(box) + approximate_size(box) / 256) / 8 + 10 * segments;
}

double gpu_sieve_seconds(Box box, double children, double tiles, double spilled) {
  // Each tile meets about half of the areas that a prefix can have.
  const double levels = (tiles + 1) * box.rows * box.cols / 2;
  return kGpuSecondsPerPPosition * p_positions(box) + kGpuSecondsPerLevel * levels +
         kGpuSecondsPerChild * children * (1 + kGpuSpillSlowdown * spilled);
}

double gpu_copy_seconds(Box box, double positions, int threads) {
  return std::max(kGpuSecondsToRecode * positions / rarity(box) / speedup(threads),
                  block_bytes(box, positions) / kDiskBytesPerSecond);
}

}  // namespace chomp::cost
