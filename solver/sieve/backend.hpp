// A way of running the sieve. A back end turns a range of ranks into blocks, and states what that
// costs. It knows nothing of stores, of symmetry or of who asked.
#pragma once

#include "chomp/monitor.hpp"
#include "chomp/units.hpp"
#include "solver/table/byproducts.hpp"
#include "solver/table/table.hpp"

namespace chomp {

class Backend {
 public:
  virtual ~Backend() = default;

  /// What extend() would take for a table that ends at `solved`, with the size of the new blocks as
  /// its disk. Any shape may be asked about, also one that is far out of reach.
  [[nodiscard]] virtual Estimate cost(const Shape& shape, Rank solved) const = 0;

  /// Appends and commits blocks from where `table` ends until it holds all of `shape`, which has
  /// its frame. It may read back what is committed. If `monitor` throws, that passes on.
  virtual Byproducts extend(WritableTable& table, const Shape& shape, const Monitor& monitor) = 0;

  // The same two, for an empty table and a caller that only wants the byproducts. A back end that
  // finds all of them by itself leaves the table empty.

  [[nodiscard]] virtual Estimate survey_cost(const Shape& shape) const { return cost(shape, 0); }
  virtual Byproducts survey(WritableTable& table, const Shape& shape, const Monitor& monitor) {
    return extend(table, shape, monitor);
  }
};

}  // namespace chomp
