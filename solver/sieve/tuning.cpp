// The memory is spent from left to right. Each part takes what it wants, but at most the given
// share of what the parts before it have left:
//
//     | program | scratch | window | unsaved blocks | shadows |        lists        |
//       fixed     1/4       1/16     1/6              0.85      all the rest
//
// Large shadows leave less for the lists, and small ones leave more lists to read. The cost model
// decides how large they are.
#include "solver/sieve/tuning.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace chomp {
namespace {

constexpr double kMiB = 1 << 20U;
/// With fewer segments for each thread, the threads wait for each other.
constexpr double kSegmentsPerThread = 64;
/// How far each thread may look ahead for a segment that is ready.
constexpr double kWindowPerThread = 4096;
/// About two seconds of a thread's output, so that commits are few.
constexpr double kUnsavedBytesPerThread = 32 * kMiB;
/// Even where shadows stand for all other lists, the recent ones are read.
constexpr double kRecentListBytes = 64 * kMiB;
/// From this size on, reading a batch of lists costs much more than finding it.
constexpr double kBatchBytes = 128 << 10U;
/// A node then finds a length of its own 98 times in 100.
constexpr int kLookBackPerNode = 4;
/// Few segments have more fixed rows.
constexpr int kMostBandedRows = 64;

double scratch_bytes(const Tuning& tuning) {
  return tuning.threads * (cost::kWorkerBytes + static_cast<double>(tuning.segment_size));
}

/// How many rows some segment fixes.
int fixed_rows(const Shape& shape, Rank segment_size) {
  const Ranker ranker(shape);
  const int all = ranker.box().rows;
  int rows = 0;
  while (rows < std::min(all, kMostBandedRows) &&
         ranker.size(all - rows - 1, kMaxSide) > segment_size) {
    ++rows;
  }
  return rows;
}

/// Gives the shadows and the lists their shares of `bytes`. It tries ever lower bounds on the size
/// of one shadow. Those only touch the upper rows, since each row's shadow is much larger than the
/// next one's. A row that is too large either stops at a shorter length or joins a band:
///
///     row 1   - - - - - - - | - - - - - - - -      in a band with row 2
///     row 2   ##############|- -                   cut: lists supply the rest
///     row 3   #####         |
void divide_caches(Tuning& tuning, const Shape& shape, double bytes, double all_lists) {
  const cost::Marking marking(shape, fixed_rows(shape, tuning.segment_size));
  // Each thread also holds the small shadows of its lower rows, about as much as its scratch. And a
  // shadow with several readers outlives them for a moment. The extra room is for these.
  const double scratch = scratch_bytes(tuning);
  const double p_positions = cost::p_positions(shape);
  double least = std::numeric_limits<double>::infinity();
  // A node that does not look back has no use for a shadow whose reader is in another stripe.
  const bool looks_back = tuning.shadow_look_back > 1;
  const Rank useful = looks_back ? ~Rank{0} : Rank{1} << tuning.layout.stripe_bits;
  const double held = looks_back ? cost::kShadowsHeldToLookBack : 1;
  for (Rank positions =
           std::min(shape.lowest(std::max(0, shape.rows() - 1)).size().value(), useful);
       positions > tuning.segment_size / 2 || std::isinf(least); positions -= (positions + 4) / 5) {
    cost::Caches caches{positions, 0, marking.best_bands(positions)};
    const double used = held * marking.shadow_bytes(caches, tuning.segment_size);
    if (positions > 1 && used > 0.75 * bytes - scratch) continue;
    const double shadows = std::min(1.1 * used + 2 * scratch, 0.85 * bytes);
    // A node also keeps lists to spare the network.
    const double wanted = tuning.layout.shards > 1
                              ? all_lists
                              : std::max(kRecentListBytes, 1.5 * marking.list_bytes(caches));
    caches.list_bytes = static_cast<std::size_t>(std::min({wanted, all_lists, bytes - shadows}));
    const double seconds =
        p_positions * (marking.list_seconds(caches) + marking.shadow_seconds(caches)) +
        cost::kSecondsToTouchByte * (used + static_cast<double>(caches.list_bytes) / 1.5);
    if (seconds >= least) continue;
    least = seconds;
    tuning.shadow_positions = positions;
    tuning.bands = caches.bands;
    tuning.shadow_bytes = static_cast<std::size_t>(shadows);
    tuning.list_bytes = caches.list_bytes;
  }
}

/// There must be room for a batch of each list that a segment reads, and for those of another
/// segment. At the most, it reads one for each cell of its fixed rows.
void size_batches(Tuning& tuning, const Shape& shape) {
  const double batches = 2.0 * (1 + fixed_rows(shape, tuning.segment_size)) * shape.cols();
  const double bytes = std::min(kBatchBytes, static_cast<double>(tuning.list_bytes) / 2 / batches);
  tuning.batch_bytes = static_cast<std::size_t>(bytes * batches);
  tuning.batch_ranks = static_cast<Rank>(std::min(bytes / cost::block_bytes(shape, 1), 0x1p29));
  if (tuning.batch_ranks < tuning.segment_size) tuning.batch_ranks = 1;
}

}  // namespace

std::uint64_t Tuning::peak_bytes() const {
  const double cached = static_cast<double>(list_bytes + unsaved_bytes + shadow_bytes) +
                        cost::kTaskBytes * static_cast<double>(window);
  return static_cast<std::uint64_t>(cost::kProgramBytes + static_cast<double>(plan_bytes) +
                                    scratch_bytes(*this) + cost::kAllocatorSlack * cached);
}

Tuning tune(const Shape& shape, int threads, std::uint64_t memory, Layout layout) {
  const double positions = shape.approximate_size();
  // With a margin. A node keeps no more than its share would make.
  const double all_lists =
      kMiB + (layout.shards == 1 ? 1.5 : 1.7 / layout.shards) * cost::block_bytes(shape, positions);
  const double plan_bytes = cost::kBytesPerCell * shape.area();
  const double available = static_cast<double>(memory) - cost::kProgramBytes - plan_bytes;

  Tuning tuning{.threads = threads,
                .segment_size = cost::kLargestSegment,
                .shadow_min_lists = cost::kListsPerShadowPass,
                .plan_bytes = static_cast<std::size_t>(plan_bytes),
                .layout = layout};
  if (layout.shards > 1 && layout.shards * cost::kColumnsPerNodeToLookBack <= shape.cols()) {
    tuning.shadow_look_back = kLookBackPerNode * layout.shards;
  }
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
  divide_caches(tuning, shape, left, all_lists);
  size_batches(tuning, shape);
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
