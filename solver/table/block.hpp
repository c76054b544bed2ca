// A block: a span of ranks and its P-positions, compressed.
//
// It is an Elias-Fano code: the last bits of each offset lie in a binary stream, and the rest in a
// unary one. No offset depends on the one before, so vector instructions decode many at once. The
// Golomb code of older stores is a tenth smaller, but takes as long to decode as the sieve takes to
// use it three times. It is only read. docs/store.md gives the bytes of both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/table/codec.hpp"

namespace chomp {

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

bool is_elias_fano(std::string_view bytes);

struct CodedBlock {
  Rank ranks = 0;
  codec::Streams streams;
};
/// Removes an Elias-Fano block from the start of `bytes`. Its header must be valid.
CodedBlock take_block(std::string_view& bytes);

/// The part of `block` that lies in `span`, which must overlap it.
EncodedBlock cut_block(const EncodedBlock& block, Span span);

}  // namespace chomp
