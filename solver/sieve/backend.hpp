// A way of running the sieve. A back end turns a range of ranks into blocks, and states what that
// costs. It knows nothing of stores, of symmetry or of who asked.
#pragma once

#include "chomp/cost.hpp"
#include "chomp/monitor.hpp"
#include "solver/table/table.hpp"

namespace chomp {

class Backend {
 public:
  virtual ~Backend() = default;

  /// What extend() would take for a table that ends at `solved`. Any box may be asked about, also
  /// one that is far out of reach.
  [[nodiscard]] virtual Estimate cost(Box box, Rank solved) const = 0;

  /// Appends and commits blocks from where `table` ends until it holds all of `box`, which has as
  /// many rows. It may read back what is committed. If `monitor` throws, that passes on.
  virtual void extend(WritableTable& table, Box box, const Monitor& monitor) = 0;
};

}  // namespace chomp
