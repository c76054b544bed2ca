#include "solver/three_rows/sheet.hpp"

#include <algorithm>
#include <numeric>

namespace chomp::three_rows {

void Sheet::add_to_tail(const ThirdRow& row) {
  const std::size_t before = tail_.size();
  tail_.resize(std::lcm(before, row.period));
  for (std::size_t i = before; i < tail_.size(); ++i) tail_[i] = tail_[i - before];
  for (int q = horizon(); q < horizon() + tail_period(); ++q) {
    tail_[q % tail_.size()].insert(row.excess(q));
  }
  // Later rows fill the gaps that a periodic one leaves, so the period falls again.
  for (std::size_t period = 1; period < tail_.size(); ++period) {
    if (tail_.size() % period == 0 &&
        std::equal(tail_.begin() + period, tail_.end(), tail_.begin())) {
      tail_.resize(period);
    }
  }
}

void Sheet::finish(const ThirdRow& row) {
  const int explicit_end = std::max(row.period == 0 ? row.start + 1 : row.start, row.length + 1);
  for (int q = horizon(); q < explicit_end; ++q) {
    columns_.emplace_back(tail_column(q)).insert(row.excess(q));
  }
  if (row.period > 0) add_to_tail(row);
  columns_[row.length] = {};
}

}  // namespace chomp::three_rows
