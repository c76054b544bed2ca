#include "solver/three_rows/walk.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace chomp::three_rows {
namespace {

/// `row` repeats from its `start` with its `period`. Finds the least of each.
void tighten(ThirdRow& row) {
  std::vector<int>& excesses = row.excesses;
  const auto cycle = excesses.end() - row.period;
  int least = 1;
  while (row.period % least != 0 || !std::equal(cycle + least, excesses.end(), cycle)) ++least;
  row.period = least;
  int from = row.start - row.length;
  while (from > 0 && excesses[from - 1] == excesses[from - 1 + least]) --from;
  row.start = row.length + from;
  excesses.resize(from + least);
}

}  // namespace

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

bool Walk::repeats(const BitSet& earlier, int earlier_q) const {
  const int reach = std::max(0, taken_.end() - q_);
  if (reach != std::max(0, earlier.end() - earlier_q)) return false;
  for (int at = 0; at < reach; at += 64) {
    if (taken_.from(q_ + at) != earlier.from(earlier_q + at)) return false;
  }
  return true;
}

ThirdRow Walk::finish(Sheet& sheet) && {
  while (!ended() && q_ < sheet.horizon()) {
    BitSet& column = sheet.column(q_);
    column.insert(step(column));
  }
  // From here on the state is the taken lengths relative to q, and q's phase in the tail. Brent's
  // method compares it with a copy that is renewed at doubling distances.
  for (int distance = 4 * sheet.tail_period(); !ended(); distance *= 2) {
    const BitSet earlier = taken_;
    row_.start = q_;
    for (int steps = 1; steps <= distance; ++steps) {
      if (step(sheet.tail_column(q_)) == 0) break;
      if (steps % sheet.tail_period() == 0 && repeats(earlier, row_.start)) {
        row_.period = steps;
        tighten(row_);
        return std::move(row_);
      }
    }
  }
  row_.start = q_ - 1;
  return std::move(row_);
}

}  // namespace chomp::three_rows
