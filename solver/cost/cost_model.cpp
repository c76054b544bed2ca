#include "solver/cost/cost_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace chomp::cost {
namespace {

double seconds_per_p_position(const Shape& shape) {
  const double doublings =
      std::clamp(std::log2(shape.approximate_size()) - kFirstDoubling, 0.0, 100.0);
  const double squareness = std::min(1.0, (shape.rows() - 1.0) / std::max(1, shape.cols()));
  return 1e-9 * (kSieveNanoseconds + kNanosecondsPerDoubling * doublings +
                 kNanosecondsForSquare * squareness + kNanosecondsPerPosition * rarity(shape));
}

double seconds_off_box(const Shape& shape) {
  if (shape.is_box()) return 0;
  constexpr int kLargeSlice = 512;
  double slice = kLargeSlice;
  for (int below = std::min(shape.rows() - 1, kLargeSlice); below > 0; --below) {
    const int row = shape.rows() - below;
    if (shape.length(row) < 4 * shape.length(row + 1)) continue;
    slice = std::min(slice, shape.lowest(below).approximate_size());
  }
  return 1e-9 * shape.approximate_size() *
         (kNanosecondsPerPositionOffBox + kNanosecondsPerSmallSlice / slice);
}

double seconds_for_lists(const Shape& shape, const Caches& caches) {
  if (caches.bands.empty() || !shape.size()) return 0;
  const int rows = std::reduce(caches.bands.begin(), caches.bands.end());
  return p_positions(shape) * Marking(shape, rows).list_seconds(caches);
}

}  // namespace

double rarity(const Shape& shape) {
  const double area = shape.area();
  const double side = shape.diagonal();
  const double empty = shape.is_box() ? 0 : 1 - area / shape.rows() / shape.cols();
  return std::max(2.0, (kRarityPerCell * area + kRarityPerRowSquared * side * side) *
                           std::lerp(1, kRarityOffBox, std::min(1.0, 2 * empty)));
}

double p_positions(const Shape& shape) {
  return shape.approximate_size() / rarity(shape);
}

double block_bytes(const Shape& shape, double positions) {
  return positions / rarity(shape) * (std::log2(rarity(shape)) + kBitsAboveRarity) / 8;
}

double board_table_bytes(const Shape& shape, int threads, int table_cols) {
  constexpr double kReaderBytesPerColumn = 25;
  constexpr double kBytesPerBoard = 150;
  constexpr double kBytesPerRow = 90;
  return kProgramBytes + kBytesPerBoard * shape.area() + kBytesPerRow * shape.rows() +
         kReaderBytesPerColumn * (threads + 1) * table_cols;
}

double speedup(int threads) {
  return threads / (1 + kLossPerThreadDoubling * std::log2(threads));
}

double sieve_seconds(const Shape& shape, const Caches& caches) {
  return p_positions(shape) * seconds_per_p_position(shape) + seconds_off_box(shape) +
         seconds_for_lists(shape, caches);
}

double proof_seconds(const Shape& shape) {
  return kProofPerSieve * sieve_seconds(shape) +
         kProofSecondsPerPosition * shape.approximate_size();
}

/// The start of a box is a narrower box. Other shapes are too slow to count at every report.
double share_left(const Shape& shape, Span rest, const Caches& caches) {
  if (!shape.is_box() || rest.first == 0 || rest.size() == 0) {
    return static_cast<double>(rest.size()) / static_cast<double>(rest.end);
  }
  const Box below{shape.rows(), widest_within(shape.rows(), rest.first)};
  const Box above{shape.rows(), below.cols + 1};
  const double share = (static_cast<double>(rest.first) - approximate_size(below)) /
                       (approximate_size(above) - approximate_size(below));
  return 1 - std::lerp(sieve_seconds(below, caches), sieve_seconds(above, caches), share) /
                 sieve_seconds(shape, caches);
}

/// A list has nine bits for each P-position, and one for every 256 positions. A segment has an
/// entry, and loses about two bytes to rounding.
double gpu_tile_bytes(Box box, double segments) {
  return (9 * p_positions(box) + approximate_size(box) / 256) / 8 + 10 * segments;
}

double gpu_sieve_seconds(Box box, double children, double tiles, double spilled) {
  // Each tile meets about half of the areas that a prefix can have.
  const double levels = (tiles + 1) * box.rows * box.cols / 2;
  const double read_from_host = std::pow(spilled, kGpuSpillPower);
  return kGpuSecondsPerPPosition * p_positions(box) + kGpuSecondsPerLevel * levels +
         kGpuSecondsPerChild * children * (1 + kGpuSpillSlowdown * read_from_host);
}

double gpu_copy_seconds(Box box, double positions, int threads) {
  return std::max(kGpuSecondsToRecode * positions / rarity(box) / speedup(threads),
                  block_bytes(box, positions) / kDiskBytesPerSecond);
}

}  // namespace chomp::cost
