#include "chomp/solver/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "chomp/solver/sieve/tuning.hpp"

namespace chomp {
namespace {

/// The share of all work that two threads can do at once is high, but each costs a little.
double speedup(int threads) {
  return threads / (1 + 0.02 * std::log2(threads));
}

double seconds_per_position(Box box) {
  const double rarity = estimate_rarity(box);
  const double doublings = std::max(0.0, std::log2(approximate_size(box)) - 30);
  const double nanoseconds_per_p = 50 + 3 * std::min(doublings, 100.0) + 0.02 * rarity;
  return 1e-9 * nanoseconds_per_p / rarity;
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
  return {
      .positions = left,
      .p_positions = left / rarity,
      .seconds = kStartSeconds + left * seconds_per_position(box) / speedup(threads),
      .memory_bytes =
          static_cast<double>(box_size(box) ? tune(box, threads, memory).peak_bytes() : memory),
      .disk_bytes = kEmptyStoreBytes + left / rarity * bits_per_p / 8,
  };
}

}  // namespace chomp
