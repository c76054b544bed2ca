// The positions of a box, numbered in lexicographic order. This folder is what the sieve is
// checked against, so it counts for itself and shares no code with it.
#pragma once

#include <cstdint>
#include <vector>

namespace chomp::reference {

/// Row lengths, longest first, padded with zeros to the height of the box.
using Rows = std::vector<int>;

class Numbering {
 public:
  /// The box must have fewer than 2^64 positions.
  Numbering(int rows, int cols);

  [[nodiscard]] int rows() const { return static_cast<int>(before_.size()); }
  [[nodiscard]] int cols() const { return static_cast<int>(before_[0].size()) - 2; }
  /// With the empty board, which is number 0.
  [[nodiscard]] std::uint64_t count() const { return before_[0].back(); }

  /// What a length of `length` in the 0-based `row` adds to a position's number.
  [[nodiscard]] std::uint64_t weight(int row, int length) const { return before_[row][length]; }
  [[nodiscard]] std::uint64_t number(const Rows& position) const;
  [[nodiscard]] Rows position(std::uint64_t number) const;

 private:
  // before_[i][v]: the ways to fill row i and those below it, with row i shorter than v.
  std::vector<std::vector<std::uint64_t>> before_;
};

}  // namespace chomp::reference
