// The settings of one run on a GPU, and what it will cost. None of them changes its result.
//
//     the card    | tables | scratch | the tile being solved | the first and the newest tiles |
//     the host    | program | tables | the tile being saved  | the tiles between, if any     |
#pragma once

#include <cstddef>

#include "chomp/units.hpp"
#include "solver/core/ranks.hpp"
#include "solver/sieve/gpu/launch.hpp"

namespace chomp::gpu {

/// The level counts grow with the square of the width. Such narrow boxes suit the CPU anyway.
inline constexpr int kMaxCols = 4096;

/// What a run may use.
struct Budget {
  int threads = 1;
  double host_bytes = 0;
  double card_bytes = 0;
};

struct Settings {
  int threads = 1;
  int segment_bits = 0;
  int tile_bits = 0;  ///< A tile has 2^tile_bits segments.
  int most_warps = 0;
  /// Those under way at once. A launch blocks once about a thousand wait, and so would Ctrl-C.
  int most_launches = 640;
  std::size_t list_words = 0;  ///< The room for a tile's lists at first. It grows if need be.
  std::size_t card_bytes = 0;  ///< The most to allocate on the card.
  std::size_t host_bytes = 0;  ///< The most for tiles that the card has no room for.
};

/// Whether the kernels can take `shape`, given enough memory. They take only boxes.
bool is_within_limits(const Shape& shape);

/// For a box within the limits. `saves` says whether the tiles are copied to a table.
Settings choose_settings(Box box, const Budget& budget, bool saves);

/// The cost of a run with those settings, from the rank `solved` on. It does not name the card.
Estimate estimate(Box box, Rank solved, const Budget& budget, bool saves);

}  // namespace chomp::gpu
