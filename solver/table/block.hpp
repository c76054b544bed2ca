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
#include "solver/table/digest.hpp"

namespace chomp {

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
/// The same, in the memory of another block.
void decode_block(Rank first, std::string_view bytes, Block& block);

/// The part of `block` that lies in `span`, which must overlap it.
EncodedBlock cut_block(const EncodedBlock& block, Span span);

}  // namespace chomp
