// What the host hands to the kernels. nvcc compiles it too, so it keeps to C++17. Every pointer is
// to memory that the card can reach.
//
// Here a segment is a prefix of rows, with all positions below it whose next row is short enough
// for them to fit a warp's bitmap. Segments are numbered in rank order. A position's *address* is
//
//     the number of its segment << 16 | its offset in that segment
//
// and is a sum of one step for each row, as its rank is. A *tile* is a run of segments whose lists
// lie together:
//
//     | entry | entry | entry | ... | list | list | ...
//
//     An entry has 64 bits, and is 0 for no list.
//     entry = the list's first word, counted from the start of the tile << 12 | its high words
//     list  = high words, then low bytes
//
// A list is an Elias-Fano code of rising offsets. The i-th offset has the i-th low byte, and sets
// the bit i + (offset >> 8) of the high words.
#pragma once

#include <cstdint>

#include "solver/table/digest.hpp"

namespace chomp::gpu {

using Word = std::uint32_t;
using Entry = std::uint64_t;
using Address = std::uint64_t;

inline constexpr int kLanes = 32;
/// Each lane of a warp holds one row.
inline constexpr int kMaxRows = kLanes;
inline constexpr unsigned kOffsetBits = 16;
inline constexpr unsigned kLengthBits = 12;

constexpr std::uint64_t segment_of(Address address) {
  return address >> kOffsetBits;
}
constexpr int offset_of(Address address) {
  return static_cast<int>(address & ((1U << kOffsetBits) - 1));
}
constexpr Entry make_entry(std::uint64_t first_word, int high_words) {
  return first_word << kLengthBits | static_cast<unsigned>(high_words);
}
constexpr std::uint64_t first_word_of(Entry entry) {
  return entry >> kLengthBits;
}
constexpr int high_words_of(Entry entry) {
  return static_cast<int>(entry & ((1U << kLengthBits) - 1));
}
/// For a list of `count` > 0 offsets that ends with `last`.
constexpr int high_words_for(int count, int last) {
  return (count - 1 + (last >> 8)) / 32 + 1;
}
constexpr int low_words_for(int count) {
  return (count + 3) / 4;
}

/// A warp's shared memory: a bitmap, with a spare word on either side.
constexpr int shared_words(int segment_bits) {
  return ((1 << segment_bits) + 31) / 32 + 2;
}
/// At most half of a segment is P. Two P-positions cannot differ only in their first row, nor only
/// in their first column. So box(k, w) has at most size(k - 1, w) of them, and at most
/// size(k, w - 1), and these two add up to size(k, w).
constexpr int most_found(int segment_bits) {
  return 1 << (segment_bits - 1);
}

/// The moves within the widest segment that has some number of free rows. Narrower ones are its
/// prefixes.
struct Moves {
  const std::uint32_t* parents_start;  ///< By offset, with one past the last.
  const std::uint16_t* parents;        ///< Each position's own offset, then its parents', rising.
  const std::uint8_t* heights;         ///< By offset.
};

/// A Plan, and the solved tiles.
struct Sieve {
  int rows, cols, segment_bits, tile_bits;
  int widest[kMaxRows + 1];
  Moves moves[kMaxRows + 1];
  const std::uint64_t* rank_steps;
  const Address* address_steps;
  const std::uint32_t* level_counts;
  Word* const* tiles;

  /// Indices of the steps, and of the level counts.
  [[nodiscard]] constexpr int step(int k, int length) const { return k * (cols + 2) + length; }
  [[nodiscard]] constexpr std::uint64_t level(int k, int area, int cap) const {
    return (static_cast<std::uint64_t>(k) * (rows * cols + 1) + area) * (cols + 1) + cap;
  }
};

/// What the launches for one tile add up.
struct Totals {
  std::uint64_t list_words;  ///< More than the tile has room for, if some lists were dropped.
  Tally tally;
};

/// Solves those segments of a tile whose prefixes have one area. None is a child of another.
struct Level {
  Sieve sieve;
  int area;
  /// Which of the box's segments of that area, in rank order.
  std::uint32_t first, count;
  std::uint32_t* taken;  ///< How many of them the warps have taken. It starts at 0.

  std::uint64_t index_words, tile_words;
  std::uint16_t* found;  ///< Scratch space: most_found() for each warp.
  Totals* totals;
  std::uint64_t* census;  ///< By width - 1, then by height - 1.
};

/// Looks up every opening of every board.
struct Probe {
  Sieve sieve;
  /// The column that wins, or 0: by the board's width, its height and the bite's row, each less 1.
  std::uint16_t* columns;
};

}  // namespace chomp::gpu
