// The two bit streams of a block: see block.hpp. The instruction set is chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/table/block.hpp"

namespace chomp::golomb {

/// A gap is below 2^32, so each of its two parts has at most 33 bits.
inline constexpr std::size_t kMaxStreamBytes = kMaxBlockCount * 33 / 8;
/// Streams are read and written a word at a time, so their buffers need this much more.
inline constexpr std::size_t kSlack = 16;

struct Streams {
  std::size_t unary_bytes = 0;
  std::size_t binary_bytes = 0;
  unsigned char unary[kMaxStreamBytes + kSlack];
  unsigned char binary[kMaxStreamBytes + kSlack];
};

/// The best order is just under the mean length of the gaps.
unsigned choose_order(std::span<const Offset> offsets);

/// Writes the gaps of at most kMaxBlockCount rising offsets, the first of them from `start`.
void encode(std::span<const Offset> offsets, Offset start, unsigned order, Streams& out);

/// Writes the index of each one in `stream` to `ones`, which has room for 64 past `limit`.
/// Returns their number, or some number above `limit`.
std::size_t find_ones(std::span<const unsigned char> stream, std::size_t limit, Offset* ones);

/// Reads one offset for each of the unary stream's `ones`. Returns one past the last, or a number
/// above 2^32 if a gap is impossible.
Rank decode(std::span<const Offset> ones, const unsigned char* binary, unsigned order, Offset* out);

Tally tally(Rank origin, std::span<const Offset> offsets);

}  // namespace chomp::golomb
