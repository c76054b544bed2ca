// Precomputed bitmaps for leaves: the slabs of at most kLeafBits positions, which the sieve holds
// in registers. Narrower slabs are prefixes of wider ones, so one set serves them all.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/core/ranks.hpp"

namespace chomp {

/// Twice as many makes the masks miss the first-level cache, and half makes the recursion longer.
inline constexpr std::size_t kLeafBits = 512;
inline constexpr std::size_t kLeafBytes = kLeafBits / 8;

/// The positions of `rows` rows whose first row has a length from `low` to `high`.
struct Slab {
  int rows = 0;
  int low = 0;
  int high = 0;

  [[nodiscard]] Rank size(const Ranker& ranker) const {
    return ranker.size(rows, high) - ranker.size(rows, low - 1);
  }
};

/// Points at kLeafBytes bytes, with no alignment.
using Mask = const std::uint8_t*;

/// Masks that differ only by a shift are windows on eight strips, one for each bit of a byte.
class SlidingMask {
 public:
  /// Bit 0 of the pattern is one, and all later bits are `rest`.
  constexpr explicit SlidingMask(bool rest) {
    for (unsigned phase = 0; phase < 8; ++phase) {
      strips_[phase][kLeafBytes] = static_cast<std::uint8_t>((rest ? 0xffU : 1U) << phase);
      for (std::size_t i = kLeafBytes + 1; i < 2 * kLeafBytes; ++i) {
        strips_[phase][i] = rest ? 0xff : 0;
      }
    }
  }
  /// The pattern, moved up to `index` <= kLeafBits.
  [[nodiscard]] constexpr Mask operator()(std::size_t index) const {
    return &strips_[index % 8][kLeafBytes - index / 8];
  }

 private:
  std::array<std::array<std::uint8_t, 2 * kLeafBytes>, 8> strips_{};
};

inline constexpr SlidingMask kOnlyBit(false);
inline constexpr SlidingMask kBitsFrom(true);

/// The last rows of a position: twice their rank, plus one if they are flush, which means that the
/// first of them is as long as the row above it.
using Suffix = std::uint16_t;

/// The masks of one leaf of a shape's last rows. Ranks count from the start of the leaf. Immutable,
/// so any thread may read them.
class LeafMasks {
 public:
  /// The widest leaf of at least two rows whose first row starts at the length `low`.
  LeafMasks(const Ranker& ranker, int rows, int low = 0);
  LeafMasks(const LeafMasks&) = delete;
  LeafMasks& operator=(const LeafMasks&) = delete;

  /// It ends at the whole shape's width, if these rows are a leaf at their bounds.
  [[nodiscard]] Slab slab() const { return slab_; }
  [[nodiscard]] int width() const { return slab_.high; }
  [[nodiscard]] std::size_t size() const { return parents_.size(); }

  /// The position itself, and those that reach it in one bite.
  [[nodiscard]] Mask parents(std::size_t rank) const { return parents_[rank].bytes.data(); }
  /// By Suffix: what a position adds to the shadow of the row above, however far that is widened.
  /// That is itself, and if it is flush, those that reach it by a bite in their first row.
  [[nodiscard]] std::span<const Mask> casts() const { return casts_; }
  /// By rank: the rows below the position's first.
  [[nodiscard]] std::span<const Suffix> below() const { return below_; }
  /// Those that reach, by a bite in their first row, a position before the leaf that has these
  /// rows below its first.
  [[nodiscard]] Mask entering(std::size_t below) const { return entering_[below].bytes.data(); }

 private:
  struct alignas(kLeafBytes) Row {
    std::array<std::uint8_t, kLeafBytes> bytes{};
    void set(std::size_t bit) { bytes[bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8); }
  };

  Slab slab_;
  std::vector<Row> parents_;
  std::vector<Row> widened_;
  std::vector<Row> entering_;
  std::vector<Mask> casts_;
  std::vector<Suffix> below_;
};

}  // namespace chomp
