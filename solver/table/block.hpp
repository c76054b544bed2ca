// A block: a span of ranks and its P-positions, compressed.
//
// P-positions come in clusters between long dead stretches, so the gaps between them have a heavy
// tail. They are written in an exponential Golomb code whose order is chosen per block. The unary
// lengths and the binary parts lie in separate streams, so that decoding one gap does not wait for
// the one before. docs/store.md gives the bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/ranks.hpp"

namespace chomp {

/// The first output of SplitMix64 seeded with `rank` (Steele, Lea and Flood, 2014).
constexpr std::uint64_t hash_rank(Rank rank) {
  std::uint64_t z = rank + 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

/// The count and digest of a set of P-positions. The digest is a sum of hashed ranks, so tallies of
/// disjoint spans add up in any order.
struct Tally {
  std::uint64_t count = 0;
  std::uint64_t digest = 0;  ///< Modulo 2^64.

  void add(Rank rank) {
    ++count;
    digest += hash_rank(rank);
  }
  Tally& operator+=(Tally other) {
    count += other.count;
    digest += other.digest;
    return *this;
  }
  bool operator==(const Tally&) const = default;
};

/// A rank, counted from the start of a block or a segment.
using Offset = std::uint32_t;

inline constexpr std::size_t kMaxBlockCount = 2048;

struct EncodedBlock {
  Span span;
  Tally tally;
  std::string bytes;
};

/// A block as it is stored and sent, with no more than its key and its value.
struct PackedBlock {
  Rank first = 0;
  std::string bytes;
};

struct Block {
  Span span;
  std::vector<Offset> offsets;  ///< Rising, from span.first.

  [[nodiscard]] Tally tally() const;
};

/// Encodes the P-positions `origin + offset`, which rise and lie in `span`, as blocks that tile
/// `span`. It must hold between 1 and 2^32 - 1 ranks.
std::vector<EncodedBlock> encode_blocks(Span span, Rank origin, std::span<const Offset> offsets);

/// The span of the block that starts at `first`. Throws StoreError unless its header is valid.
Span span_of_block(Rank first, std::string_view bytes);

/// Decodes the block that starts at `first`. Throws StoreError unless `bytes` is a valid block.
Block decode_block(Rank first, std::string_view bytes);

/// The part of `block` that lies in `span`, which must overlap it.
EncodedBlock cut_block(const EncodedBlock& block, Span span);

}  // namespace chomp
