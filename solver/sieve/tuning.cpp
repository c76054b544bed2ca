// The memory is spent from left to right. Each part takes what it wants, but at most the given
// share of what the parts before it have left:
//
//     | program | scratch | window | unsaved blocks | shadows |        lists        |
//       fixed     1/4       1/16     1/6              0.85      all the rest
//
// Shadows come before lists, because one shadow can stand for hundreds of lists. That holds
// less if the shadows do not fit whole: see kShareOfCutShadows.
#include "solver/sieve/tuning.hpp"

#include <algorithm>
#include <cmath>

namespace chomp {
namespace {

constexpr double kMiB = 1 << 20U;
/// With fewer segments for each thread, the threads wait for each other.
constexpr double kSegmentsPerThread = 64;
/// How far each thread may look ahead for a segment that is ready.
constexpr double kWindowPerThread = 4096;
/// About two seconds of a thread's output, so that commits are few.
constexpr double kUnsavedBytesPerThread = 32 * kMiB;
/// Near a square a shadow replaces few lists, which does not repay one that outgrows the caches.
constexpr double kShadowPositionsNearSquare = 0x1p29;
/// A box is narrow if it has this many columns for each row. Otherwise the lists that a shadow
/// replaces are smaller than it is, so shadows that have to be cut short get only a share of
/// theirs.
constexpr int kNarrow = 20;
constexpr double kShareOfCutShadows = 0.25;
/// With a shadow for every row, only recent lists are read.
constexpr double kRecentListBytes = 64 * kMiB;

double scratch_bytes(const Tuning& tuning) {
  return tuning.threads * (cost::kWorkerBytes + static_cast<double>(tuning.segment_size));
}

/// The positions below the first row, which its shadow covers.
double below_first_row(const Shape& shape) {
  return shape.lowest(shape.rows() - 1).approximate_size();
}

/// The bytes of one shadow for each row, none with more than `positions`.
double shadow_bytes(const Ranker& ranker, double positions) {
  double sum = 0;
  for (int below = 0; below < ranker.box().rows; ++below) {
    sum += std::min(static_cast<double>(ranker.size(below, kMaxSide)), positions) / 8;
  }
  return sum;
}

/// The most positions that a shadow may cover, if all shadows together are to fit `bytes`. Only the
/// upper rows are cut short, since each row's shadow is much larger than the next one's:
///
///     row 1   ##############|- - - - - - - - -      cut: lists supply the rest
///     row 2   ##############|- -
///     row 3   #####         |
double largest_shadow(const Ranker& ranker, Layout layout, double bytes) {
  const Shape& shape = ranker.shape();
  double positions = below_first_row(shape);
  if (shape.cols() < 2 * shape.diagonal())
    positions = std::min(positions, kShadowPositionsNearSquare);
  positions = std::min(positions, std::ldexp(1.0, layout.stripe_bits));
  if (shape.cols() < kNarrow * shape.diagonal() && shadow_bytes(ranker, positions) > bytes) {
    bytes *= kShareOfCutShadows;
  }
  while (positions > 1 && shadow_bytes(ranker, positions) > bytes) positions /= 1.25;
  return positions;
}

}  // namespace

std::uint64_t Tuning::peak_bytes() const {
  const double cached = static_cast<double>(list_bytes + unsaved_bytes + shadow_bytes) +
                        cost::kTaskBytes * static_cast<double>(window);
  return static_cast<std::uint64_t>(cost::kProgramBytes + static_cast<double>(plan_bytes) +
                                    scratch_bytes(*this) + cost::kAllocatorSlack * cached);
}

Tuning tune(const Shape& shape, int threads, std::uint64_t memory, Layout layout) {
  const Ranker ranker(shape);
  const double positions = shape.approximate_size();
  // An entry takes two bytes, and a third to be safe. A node keeps no more than its share would
  // make.
  const double all_lists =
      kMiB + (layout.shards == 1 ? 3.0 : 2.0 / layout.shards) * cost::p_positions(shape);
  const double plan_bytes = cost::kBytesPerCell * shape.area();
  const double available = static_cast<double>(memory) - cost::kProgramBytes - plan_bytes;

  Tuning tuning{.threads = threads,
                .segment_size = kLargestSegment,
                .shadow_min_lists = cost::kListsPerShadowPass,
                .plan_bytes = static_cast<std::size_t>(plan_bytes),
                .layout = layout};
  const auto segments = [&] { return positions / static_cast<double>(tuning.segment_size); };
  while (tuning.segment_size > kSmallestSegment &&
         (scratch_bytes(tuning) > available / 4 ||
          segments() < kSegmentsPerThread * threads * layout.shards)) {
    tuning.segment_size /= 2;
  }

  const double scratch = scratch_bytes(tuning);
  double left = std::max(8 * kMiB, (available - scratch) / cost::kAllocatorSlack - 1);
  const auto spend = [&left](double wanted, double share) {
    const auto bytes = static_cast<std::size_t>(std::min(wanted, left * share));
    left -= static_cast<double>(bytes);
    return bytes;
  };
  const double tasks = std::min(kWindowPerThread * threads, 16 + 4 * segments());
  tuning.window =
      spend(tasks * cost::kTaskBytes, 1.0 / 16) / static_cast<std::size_t>(cost::kTaskBytes);
  tuning.unsaved_bytes =
      spend(std::min(2 * all_lists, kUnsavedBytesPerThread * std::max(threads, 2)), 1.0 / 6);

  // Each thread also holds the small shadows of its lower rows, about as much as its scratch. And a
  // shadow with several readers outlives them for a moment. The extra room is for these.
  const double shadow_positions = largest_shadow(ranker, layout, 0.75 * left - scratch);
  tuning.shadow_positions = static_cast<Rank>(shadow_positions);
  tuning.shadow_bytes = spend(1.1 * shadow_bytes(ranker, shadow_positions) + 2 * scratch, 0.85);

  const bool all_shaded = layout.shards == 1 && shadow_positions == below_first_row(shape);
  tuning.list_bytes = spend(all_shaded ? std::min(all_lists, kRecentListBytes) : all_lists, 1);
  return tuning;
}

Estimate estimate_tuned(const Shape& shape, Rank solved, int threads, std::uint64_t memory,
                        Layout layout) {
  const double left = std::max(0.0, shape.approximate_size() - static_cast<double>(solved));
  double seconds = cost::sieve_seconds(shape);
  if (const auto size = shape.size()) {
    const Tuning tuning = tune(shape, threads, memory, layout);
    memory = tuning.peak_bytes();
    seconds = cost::sieve_seconds(shape, tuning.caches()) *
              cost::share_left(shape, {std::min(solved, *size), *size}, tuning.caches());
  }
  return {.positions = left,
          .p_positions = left / cost::rarity(shape),
          .seconds = cost::kStartSeconds + seconds / cost::speedup(threads) / layout.shards,
          .memory_bytes = static_cast<double>(memory),
          .disk_bytes = cost::kEmptyStoreBytes + cost::block_bytes(shape, left) / layout.shards};
}

}  // namespace chomp
