#include "chomp/solver/sieve/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "chomp/solver/estimate.hpp"

namespace chomp {
namespace {

constexpr double kMiB = 1 << 20U;
/// The program, its libraries, the leaf masks and RocksDB's buffers.
constexpr double kFixedBytes = 40 * kMiB;
/// What the allocator loses to fragmentation.
constexpr double kAllocatorSlack = 1.2;
constexpr double kBytesPerTask = 512;

/// A thread's bitmaps and offsets come to about a byte for each position of a segment.
double scratch_bytes(int threads, Rank segment_size) {
  return threads * (kMiB / 2 + static_cast<double>(segment_size));
}

/// The bytes of one shadow for each row, none with more than `positions`.
double shadow_bytes(Box box, double positions) {
  double sum = 0;
  for (int below = 0; below < box.rows; ++below) {
    sum += std::min(approximate_size({below, box.cols}), positions) / 8;
  }
  return sum;
}

}  // namespace

std::uint64_t Tuning::peak_bytes() const {
  const double caches = static_cast<double>(list_bytes + unsaved_bytes + shadow_bytes) +
                        kBytesPerTask * static_cast<double>(window);
  return static_cast<std::uint64_t>(kFixedBytes + scratch_bytes(threads, segment_size) +
                                    kAllocatorSlack * caches);
}

Tuning tune(Box box, int threads, std::uint64_t memory, Layout layout) {
  const double positions = approximate_size(box);
  // A node keeps at hand no more lists than its share would make.
  const double all_lists =
      kMiB + (layout.shards == 1 ? 3.0 : 2.0 / layout.shards) * positions / estimate_rarity(box);
  const double available = static_cast<double>(memory) - kFixedBytes;

  Tuning tuning;
  tuning.threads = threads;
  tuning.layout = layout;
  // Larger segments read fewer lists, but a box needs enough of them to keep the threads busy.
  tuning.segment_size = Rank{1} << 22U;
  while (tuning.segment_size > Rank{1} << 18U &&
         (scratch_bytes(threads, tuning.segment_size) > available / 4 ||
          static_cast<double>(tuning.segment_size) * 64 * threads * layout.shards > positions)) {
    tuning.segment_size /= 2;
  }

  double left = std::max(
      8 * kMiB, (available - scratch_bytes(threads, tuning.segment_size)) / kAllocatorSlack - 1);
  const auto spend = [&left](double wanted, double share) {
    const auto bytes = static_cast<std::size_t>(std::min(wanted, left * share));
    left -= static_cast<double>(bytes);
    return bytes;
  };
  const double tasks =
      std::min(4096.0 * threads, 16 + 4 * positions / static_cast<double>(tuning.segment_size));
  tuning.window = spend(tasks * kBytesPerTask, 1.0 / 16) / static_cast<std::size_t>(kBytesPerTask);
  tuning.unsaved_bytes = spend(std::min(2 * all_lists, 32 * kMiB * std::max(threads, 2)), 1.0 / 6);

  // Threads that work on different prefixes each hold the small shadows of the lower rows.
  const double in_flight = scratch_bytes(threads, tuning.segment_size);
  double shadow_positions = approximate_size({box.rows - 1, box.cols});
  const double top_shadow = shadow_positions;
  // Near a square a shadow replaces few lists, which does not repay one that outgrows the caches.
  if (box.cols < 2 * box.rows) shadow_positions = std::min(shadow_positions, 0x1p29);
  shadow_positions = std::min(shadow_positions, std::ldexp(1.0, layout.stripe_bits));
  while (shadow_positions > 1 && shadow_bytes(box, shadow_positions) + in_flight > 0.75 * left) {
    shadow_positions /= 1.25;
  }
  tuning.shadow_positions = static_cast<Rank>(shadow_positions);
  // A shadow with several readers outlives them for a moment, which the extra room is for.
  tuning.shadow_bytes = spend(1.1 * shadow_bytes(box, shadow_positions) + 2 * in_flight, 0.85);
  // A pass over a shadow costs about as much as four lists.
  tuning.shadow_min_lists = 4;
  // With a shadow for every row, only recent lists are read.
  tuning.list_bytes =
      spend(shadow_positions == top_shadow && layout.shards == 1 ? std::min(all_lists, 256 * kMiB)
                                                                 : all_lists,
            1);
  return tuning;
}

}  // namespace chomp
