#include "solver/sieve/gpu/settings.hpp"

#include <algorithm>
#include <cmath>

#include "solver/cost/cost_model.hpp"
#include "solver/sieve/gpu/plan.hpp"

namespace chomp::gpu {
namespace {

/// Smaller segments have smaller tables, but need more entries and read more children.
constexpr int kFewestSegmentBits = 6;
/// About a second of work near a square. A smaller tile has too few segments in each level.
constexpr int kMostTileBits = 23;
/// No card runs more at once.
constexpr double kMostWarps = 16384;
/// The room for a tile, as a multiple of the mean. P-positions are not spread evenly.
constexpr double kTileRoom = 2;

/// How the memory is divided, in bytes.
struct Division {
  int segment_bits = kOffsetBits;
  int tile_bits = kMostTileBits;
  PlanSize plan;
  double warps = 0;
  double tiles = 0;    // All of them.
  double tile = 0;     // The room for one.
  double on_card = 0;  // All that is not a solved tile.
  double on_host = 0;  // The same.

  Division(Box box, const Budget& budget, bool saves) : plan(box, segment_bits) {
    while (segment_bits > kFewestSegmentBits && plan.bytes > budget.card_bytes / 3) {
      plan = PlanSize(box, --segment_bits);
    }
    const double scratch = 2.0 * most_found(segment_bits);
    warps = std::clamp(std::min(plan.segments, budget.card_bytes / 8 / scratch), 1.0, kMostWarps);
    tiles = cost::gpu_tile_bytes(box, plan.segments);

    // Reading a tile back holds it twice, while its vector grows.
    const double host_copies = saves ? 2 : 0;
    const auto is_too_large = [&] {
      const double share = std::min(1.0, std::ldexp(1 / plan.segments, tile_bits));
      tile = kTileRoom * share * tiles + scratch;
      return tile > budget.card_bytes / 8 ||
             host_copies * tile > (budget.host_bytes - cost::kGpuProgramBytes) / 2;
    };
    while (is_too_large() && tile_bits > segment_bits / 2) --tile_bits;

    const double cells = 1.0 * box.rows * box.cols;
    const double counters = cells * (16 + 2 * box.rows) + std::ldexp(8 * plan.segments, -tile_bits);
    on_card = plan.bytes + warps * scratch + counters + tile;
    on_host = cost::kGpuProgramBytes + plan.bytes + host_copies * tile;
  }
};

}  // namespace

bool is_within_limits(const Shape& shape) {
  return shape.is_box() && shape.rows() <= kMaxRows && shape.cols() <= kMaxCols;
}

Settings choose_settings(Box box, const Budget& budget, bool saves) {
  const Division division(box, budget, saves);
  return {
      .threads = budget.threads,
      .segment_bits = division.segment_bits,
      .tile_bits = division.tile_bits,
      .most_warps = static_cast<int>(division.warps),
      .list_words = static_cast<std::size_t>(
          (division.tile -
           sizeof(Entry) * std::min(division.plan.segments, std::ldexp(1, division.tile_bits))) /
          sizeof(Word)),
      .card_bytes = static_cast<std::size_t>(budget.card_bytes),
      .host_bytes = static_cast<std::size_t>(std::max(0.0, budget.host_bytes - division.on_host))};
}

Estimate estimate(Box box, Rank solved, const Budget& budget, bool saves) {
  const Division division(box, budget, saves);
  const double all = approximate_size(box);
  const double left = std::max(0.0, all - static_cast<double>(solved));
  const double room = std::max(0.0, budget.card_bytes - division.on_card);
  // Tiles move whole, so the card may be up to one tile short of full.
  const double spilled =
      division.tiles <= room ? 0 : std::min(division.tiles, division.tiles - room + division.tile);

  const double tile_count = std::ceil(std::ldexp(division.plan.segments, -division.tile_bits));
  const double sieving =
      cost::gpu_sieve_seconds(box, division.plan.children, tile_count, spilled / division.tiles);
  const auto copying = [&](double positions) {
    return saves ? cost::gpu_copy_seconds(box, positions, budget.threads) : 0;
  };
  Estimate cost;
  cost.positions = left;
  cost.p_positions = left / cost::rarity(box);
  // A tile is saved while the next one is solved.
  cost.seconds =
      cost::kGpuStartSeconds + copying(all - left) + std::max(sieving * left / all, copying(left));
  cost.memory_bytes = division.on_host + spilled;
  cost.disk_bytes = saves ? cost::kEmptyStoreBytes + cost::block_bytes(box, left) : 0;
  cost.gpu_bytes =
      std::max(division.on_card, std::min(budget.card_bytes, division.on_card + division.tiles));
  cost.gpu_bytes_allowed = budget.card_bytes;
  return cost;
}

}  // namespace chomp::gpu
