#include "solver/cost/cost_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace chomp::cost {
namespace {

double seconds_per_p_position(const Shape& shape) {
  const double doublings =
      std::clamp(std::log2(shape.approximate_size()) - kFirstDoubling, 0.0, 100.0);
  const double squareness = std::min(1.0, (shape.rows() - 1.0) / std::max(1, shape.cols()));
  return 1e-9 * (kSieveNanoseconds + kNanosecondsPerDoubling * doublings +
                 kNanosecondsForSquare * squareness + kNanosecondsPerPosition * rarity(shape));
}

/// How many pieces the dense sieve cuts `shape` into. It stops at a leaf, a row or a column.
double count_pieces(const Shape& shape) {
  constexpr double kLeafPositions = 512;
  struct Count {
    double positions = 1;
    double pieces = 1;
  };
  std::vector<Count> by_width(1);  // Of the rows from `row` down.
  for (int row = shape.rows(); row > 0; --row) {
    by_width.resize(shape.length(row) + 1, Count(by_width.back()));
    for (std::size_t width = 1; width < by_width.size(); ++width) {
      Count& count = by_width[width];
      count.positions += by_width[width - 1].positions;
      count.pieces += by_width[width - 1].pieces;
      if (count.positions <= kLeafPositions || width == 1 || row == shape.rows()) count.pieces = 1;
    }
  }
  return by_width.back().pieces;
}

double seconds_off_box(const Shape& shape) {
  if (shape.is_box() || !shape.size()) return 0;
  return 1e-9 * kNanosecondsPerPiece * count_pieces(shape);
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
