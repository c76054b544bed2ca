// Precomputed bitmaps for leaves: the boxes of at most kLeafBits positions, which the sieve holds
// in registers. Narrower boxes are prefixes of wider ones, so one set serves each number of
// rows of a shape.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "solver/core/ranks.hpp"

namespace chomp {

/// Twice as many makes the masks miss the first-level cache, and half makes the recursion longer.
inline constexpr std::size_t kLeafBits = 512;
inline constexpr std::size_t kLeafBytes = kLeafBits / 8;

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

/// The masks of the widest leaf of a shape's last rows. Immutable, so any thread may read them.
class LeafMasks {
 public:
  /// `below` has one row fewer. Without it there is no shadow().
  LeafMasks(const Ranker& ranker, int rows, const LeafMasks* below);

  /// The whole shape's, if these rows are a leaf at their bounds.
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] std::size_t size() const { return parents_.size(); }

  /// The position itself, and those that reach it in one bite.
  [[nodiscard]] Mask parents(std::size_t rank) const { return parents_[rank].bytes.data(); }
  /// The position itself, and those that reach it by a bite in their first row.
  [[nodiscard]] Mask widened(std::size_t rank) const { return widened_[rank].bytes.data(); }
  /// What the position adds to the shadow of the first row, as a mask of the leaf with one row
  /// fewer.
  [[nodiscard]] Mask shadow(std::size_t rank) const { return shadows_[rank]; }

 private:
  struct alignas(64) Row {
    std::array<std::uint8_t, kLeafBytes> bytes{};
    void set(std::size_t bit) { bytes[bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8); }
  };

  int width_;
  std::vector<Row> parents_;
  std::vector<Row> widened_;
  std::vector<Mask> shadows_;
};

/// By number of rows. It is null where no leaf is wider than one column, unless the next needs it.
using Leaves = std::vector<std::unique_ptr<const LeafMasks>>;
Leaves make_leaves(const Ranker& ranker);

}  // namespace chomp
