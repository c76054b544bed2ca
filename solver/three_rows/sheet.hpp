// The sheet: for each second row q, a column with the excesses p - q of the P-positions (p, q, r')
// of all third rows so far. Columns are explicit up to a horizon. Beyond it only periodic third
// rows reach, and the columns repeat those of a tail.
#pragma once

#include <vector>

#include "solver/three_rows/bit_set.hpp"
#include "solver/three_rows/three_rows.hpp"

namespace chomp::three_rows {

class Sheet {
 public:
  [[nodiscard]] int horizon() const { return static_cast<int>(columns_.size()); }
  [[nodiscard]] int tail_period() const { return static_cast<int>(tail_.size()); }

  /// For q < horizon().
  BitSet& column(int q) { return columns_[q]; }
  /// For q >= horizon().
  [[nodiscard]] const BitSet& tail_column(int q) const { return tail_[q % tail_.size()]; }

  /// Adds the part of `row` from the horizon on, and frees the column that no later row needs.
  void finish(const ThirdRow& row);

 private:
  void add_to_tail(const ThirdRow& row);

  std::vector<BitSet> columns_;
  std::vector<BitSet> tail_{1};  // By q modulo its size.
};

}  // namespace chomp::three_rows
