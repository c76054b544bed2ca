#include "solver/three_rows/walk.hpp"

#include <algorithm>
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
