// The order in which a wave sieves the leaves of a box, worked out in advance.
//
// Within one leaf, each P-position has to wait for the one before, and the processor cannot guess
// how many there are. A wave hides both delays by working on many leaves at once.
//
// A leaf lies below a prefix of fixed rows. The longer the last of those is, the fewer rows a leaf
// can hold. All leaves with the same masks form a layer, and the layers are sieved in turn:
//
//     box(4, 10)      layer 0: no prefix, and 4 rows up to length 8      # # # # # # # # # prefix
//                     layer 1: a row of 9 or 10, and 3 rows below it     ? ? ? ? ? ? ? ? ?
//
// Within a layer, the leaves whose prefixes have the same area form a level. No bite leads from one
// of them to another. Each leaf has a shadow for each fixed row, which comes from the level before.
// Take a cell off the last row that is as long as this row. The leaf with that prefix has the same
// shadow, except that its own P-positions are added if the cell came from this very row:
//
//     prefix 12,12,10     shadow of row 1 = that of 12,11,10
//                         shadow of row 2 = that of 12,11,10, and what 12,11,10 casts
//                         shadow of row 3 = that of 12,12,9,  and what 12,12,9 casts
//
// If that prefix lies in an earlier layer, the shadow starts as a seed. A seed belongs to the rows
// above. It marks what is won by cutting all the other fixed rows to one short length. So a
// P-position is carried on from layer to layer for as long as its rows are equal.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/dense/leaf_masks.hpp"

namespace chomp {

struct WavePlan {
  /// Where a bitmap of kLeafBits lies in the scratch space, in bytes. The one at 0 stays empty.
  using Slot = std::uint32_t;
  /// The same, in units of kShortUnit.
  using ShortSlot = std::uint16_t;
  static constexpr std::size_t kShortUnit = 8;
  static constexpr std::uint16_t kNone = 0xffff;

  /// A P-position.
  struct Find {
    std::uint16_t leaf;  ///< The leaf's place among all, in rank order.
    std::uint16_t rank;  ///< Within the leaf.
  };
  /// A leaf in the queue, with its next P-position.
  struct alignas(8) Turn {
    Find find;
    ShortSlot won;  ///< What the leaf casts follows in the next slot.
    /// Its P-positions from this rank on are flush with the prefix, or else are carried.
    std::uint16_t special;
  };
  struct Leaf {
    std::uint32_t from;  ///< The rank of its first position.
    std::uint16_t size;
    ShortSlot seed;  ///< What a bite in its own first row wins from earlier layers.
    Turn turn;
  };
  /// A fixed row's shadow is the union of these two.
  struct Source {
    Slot shadow;
    Slot cast;
  };
  /// What becomes of a leaf's special P-positions.
  struct Exit {
    std::uint16_t is_flush;  ///< 0 or 1.
    std::uint16_t seed;      ///< In the next layer, or kNone.
  };
  struct Layer {
    const LeafMasks* masks = nullptr;
    std::size_t fixed_rows = 0;
    std::vector<Leaf> leaves;                    ///< By level, and then by rank.
    std::vector<Source> sources;                 ///< For each leaf, one for each fixed row.
    std::vector<std::uint32_t> level_starts{0};  ///< With one past the last level.
    Slot shadows[2] = {};  ///< Where those of a level lie side by side. Levels take turns.
    std::vector<std::uint32_t> seed_ranks;  ///< Where the rows of each seed start. They rise.
    std::vector<std::uint16_t> next_seeds;  ///< The same rows' seed in the next layer, or kNone.
    std::vector<Mask> seed_masks;           ///< What a carried suffix adds to its seed.
    std::vector<Suffix> next_suffixes;      ///< What goes on of it, or kNone.
  };
  static constexpr Slot kSeeds = kLeafBytes;

  std::vector<Layer> layers;
  std::vector<std::uint32_t> leaf_ranks;  ///< Where each leaf starts. They rise.
  std::vector<Exit> exits;                ///< In the same order.
  std::size_t most_finds = 0;             ///< No more than half of the positions.
  std::size_t widest_level = 0;
  std::size_t scratch_bytes = 0;
};

/// For the boxes up to `width`. `kinds` has the masks of each layer, and the first has all the
/// rows. Nothing if the leaves are too many for the 16-bit fields.
std::optional<WavePlan> plan_wave(const Ranker& ranker, std::span<const LeafMasks* const> kinds,
                                  int width);

}  // namespace chomp
