// The rules of the game, as tests of claimed values. Claims are right if no P-position has a move
// to another and every N-position has a move to one, by induction on the area.
//
// The sieve is checked against this folder, so it shares no code with it, and counts for itself.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace chomp::reference {

/// Row lengths, longest first, padded with zeros to the height of the box.
using Rows = std::vector<int>;

/// The positions of a box, numbered in lexicographic order.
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

/// Whether some position that one bite leaves satisfies `test`. The poison is not bitten.
bool any_child(const Rows& position, const std::function<bool(const Rows&)>& test);

namespace detail {

/// Rows `row` to `end` - 1 have length `low`. Lengthens the first of them, and then any of the
/// next.
template <typename Visit>
void lengthen(const Numbering& numbering, int row, int end, int low, int cap, std::uint64_t number,
              Visit& visit) {
  number -= numbering.weight(row, low);
  for (int length = low + 1; length <= cap; ++length) {
    const std::uint64_t longer = number + numbering.weight(row, length);
    visit(longer);
    if (row + 1 < end) lengthen(numbering, row + 1, end, low, length, longer, visit);
  }
}

}  // namespace detail

/// Calls visit(number) once for each position of the box from which one bite leaves `position`.
/// A bite leaves a run of rows of equal length, starting at a row shorter than the one above it.
template <typename Visit>
void for_each_parent(const Numbering& numbering, const Rows& position, Visit visit) {
  const std::uint64_t number = numbering.number(position);
  for (int row = 0, end = 0; row < numbering.rows(); row = end) {
    while (end < numbering.rows() && position[end] == position[row]) ++end;
    const int cap = row == 0 ? numbering.cols() : position[row - 1];
    detail::lengthen(numbering, row, end, position[row], cap, number, visit);
  }
}

}  // namespace chomp::reference
