// The rules of the game, as tests of claimed values. Claims are right if no P-position has a move
// to another and every N-position has a move to one, by induction on the area.
//
// The sieve is checked against this folder, so it shares no code with it, and counts for itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace chomp::reference {

/// Row lengths, longest first, padded with zeros to the height of the shape.
using Rows = std::vector<int>;

/// The positions that fit within a shape, numbered in lexicographic order.
class Numbering {
 public:
  /// `bounds` are the shape's rows. It must have fewer than 2^64 positions.
  explicit Numbering(const Rows& bounds);
  Numbering(int rows, int cols) : Numbering(Rows(rows, cols)) {}

  [[nodiscard]] int rows() const { return static_cast<int>(before_.size()); }
  /// The greatest length of the 0-based `row`.
  [[nodiscard]] int bound(int row) const { return static_cast<int>(before_[row].size()) - 2; }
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

/// The same by number, which takes one step for each cell however tall the position is.
bool any_child(const Numbering& numbering, const Rows& position,
               const std::function<bool(std::uint64_t)>& test);

}  // namespace chomp::reference
