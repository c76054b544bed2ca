// The loops that write and read the two bit streams of a block: see block.hpp. The instruction set
// is chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/core/ranks.hpp"
#include "solver/table/digest.hpp"

namespace chomp {

/// A rank, counted from the start of a block or a segment.
using Offset = std::uint32_t;

inline constexpr std::size_t kMaxBlockCount = 2048;

}  // namespace chomp

namespace chomp::codec {

/// Streams are read and written many bytes at a time, so their buffers need this much more.
inline constexpr std::size_t kSlack = 32;
/// Lists of offsets are written a vector at a time, so their buffers need this many more.
inline constexpr std::size_t kSpareOffsets = 80;
inline constexpr unsigned kMaxLowBits = 16;

/// An Elias-Fano code. The binary stream follows the unary one, and kSlack bytes follow that.
struct Streams {
  const std::uint8_t* unary = nullptr;
  std::size_t unary_bytes = 0;
  std::size_t count = 0;  ///< At most kMaxBlockCount.
  unsigned low_bits = 0;

  [[nodiscard]] std::size_t words() const { return (unary_bytes + 7) / 8; }
};

/// The start of a 64-bit word of the unary stream.
struct Place {
  std::size_t word = 0;
  std::size_t index = 0;  ///< Of the next offset.

  /// No offset from here on is lower, and none before here reaches it plus 2^low_bits.
  [[nodiscard]] Rank least(const Streams& streams) const {
    return Rank{64 * word - index} << streams.low_bits;
  }
};

/// Writes the rising `offsets`, less `start`. The streams must be zero.
void encode(std::span<const Offset> offsets, Offset start, unsigned low_bits, std::uint8_t* unary,
            std::uint8_t* binary);

/// Writes the index of each one in `stream` to `ones`. Returns their number, or some number above
/// kMaxBlockCount.
std::size_t find_ones(std::span<const std::uint8_t> stream, Offset* ones);
/// Turns all the `ones` of the unary stream into offsets, in place. Returns whether those rise.
bool decode(const Streams& streams, Offset* ones);
/// The same for a Golomb code. Returns one past the last offset, or a number above 2^32 if a gap is
/// impossible.
Rank decode_golomb(std::span<Offset> ones, const std::uint8_t* binary, unsigned order);

/// Passes over the words whose offsets are all below `limit`.
Place advance(const Streams& streams, Place from, Rank limit);
/// Sets the bit min(offset + shift, end) of `out` for each offset from `from` up to the word
/// `end_word`. The sum is modulo 2^32, and `end` is below 2^27. Streams that are damaged set no bit
/// past `end` either.
void mark(const Streams& streams, Place from, std::size_t end_word, Offset shift, Offset end,
          std::uint8_t* out);

Tally tally(Rank origin, std::span<const Offset> offsets);

}  // namespace chomp::codec
