// One node's stripes of a table.
#pragma once

#include <string>
#include <vector>

#include "chomp/solver/block.hpp"

namespace chomp::cluster {

/// A block as it is stored and sent: see decode_block().
struct PackedBlock {
  Rank first = 0;
  std::string bytes;
};

/// One thread at a time may write, while any others read.
class Share {
 public:
  virtual ~Share() = default;

  [[nodiscard]] virtual int rows() const = 0;
  /// The node's ranks below this are committed.
  [[nodiscard]] virtual Rank end() const = 0;
  /// The blocks that overlap `span`, which is committed and lies in one stripe.
  [[nodiscard]] virtual std::vector<PackedBlock> read(Span span) const = 0;

  /// Adds the next block of the node's ranks, less the part that it holds already.
  virtual void append(const EncodedBlock& block) = 0;
  virtual void commit() = 0;
};

}  // namespace chomp::cluster
