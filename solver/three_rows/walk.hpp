// One third row, on its way up the second rows.
#pragma once

#include <bit>
#include <span>
#include <utility>

#include "solver/three_rows/sheet.hpp"

namespace chomp::three_rows {

class Walk {
 public:
  /// `diagonal` holds the first rows of the P-positions (p, j, j) for j < r.
  Walk(int r, BitSet diagonal) : row_{r, 0, 0, {}}, q_(r), taken_(std::move(diagonal)) {}

  [[nodiscard]] bool ended() const { return !row_.excesses.empty() && row_.excesses.back() == 0; }

  /// Finds the excess at the next second row, given its column. The caller may know that below
  /// word `rest` only the `candidates` can hold it.
  int step(const BitSet& column, std::span<const int> candidates = {}, int rest = 0) {
    const auto free_in = [&](int word) {
      return ~(column.word(word) | taken_.from(q_ + 64 * word));
    };
    const auto found = std::find_if(candidates.begin(), candidates.end(), free_in);
    int word = found == candidates.end() ? rest : *found;
    while (free_in(word) == 0) ++word;
    const int excess = 64 * word + std::countr_zero(free_in(word));
    taken_.insert(q_++ + excess);
    row_.excesses.push_back(excess);
    return excess;
  }

  /// Walks on until the row ends or its state repeats. All earlier third rows must be in `sheet`.
  ThirdRow finish(Sheet& sheet) &&;

 private:
  /// Whether the lengths taken from q on are those that `earlier` had from `earlier_q` on.
  [[nodiscard]] bool repeats(const BitSet& earlier, int earlier_q) const;

  ThirdRow row_;
  int q_;
  BitSet taken_;  // The first rows of the P-positions with a shorter second row.
};

}  // namespace chomp::three_rows
