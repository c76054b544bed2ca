// A shape bounds each row on its own, and stands for all the positions that fit within it. No move
// leads out of them, so they can be solved alone. A box is the shape whose rows are equal.
//
//     the shape 4,4,2,1      its frame                  the frame cut to 3
//     # # # #                # # # # # # ...            # # #
//     # # # #                # # # # # # ...            # # #
//     # #                    # #                        # #
//     #                      #                          #
//
// Shapes with one frame give their positions the same ranks, so they share a table.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "chomp/position.hpp"

#pragma GCC visibility push(default)
namespace chomp {

class Shape {
 public:
  /// Throws like validate() if the rows are negative or too many.
  Shape(int rows, int cols);
  Shape(Box box) : Shape(box.rows, box.cols) {}
  Shape(const Position& position) : lengths_(position.rows()) {}

  /// Longest first. Only a box may have empty rows.
  [[nodiscard]] const std::vector<int>& lengths() const { return lengths_; }
  [[nodiscard]] int rows() const { return static_cast<int>(lengths_.size()); }
  [[nodiscard]] int cols() const { return length(1); }
  [[nodiscard]] Box bounds() const { return {rows(), cols()}; }
  /// The length of a 1-based row; 0 below the last.
  [[nodiscard]] int length(int row) const { return row <= rows() ? lengths_[row - 1] : 0; }
  /// The height of a 1-based column; 0 past the last.
  [[nodiscard]] int height(int col) const;
  [[nodiscard]] bool is_box() const { return cols() == (rows() == 0 ? 0 : lengths_.back()); }
  [[nodiscard]] double area() const;
  /// The side of the largest square within it.
  [[nodiscard]] int diagonal() const;

  /// `rows` may end in zeros.
  [[nodiscard]] bool fits(std::span<const int> rows) const;
  [[nodiscard]] bool contains(const Shape& other) const { return fits(other.lengths_); }
  [[nodiscard]] bool has_board(Box board) const {
    return board.rows <= rows() && board.cols <= length(board.rows);
  }

  /// With its longest rows at kMaxSide.
  [[nodiscard]] Shape frame() const;
  /// With no row longer than `width`.
  [[nodiscard]] Shape cut_to(int width) const;
  /// Its last `count` rows.
  [[nodiscard]] Shape lowest(int count) const;
  [[nodiscard]] Shape transposed() const;
  /// The least shape that contains both.
  [[nodiscard]] Shape united(const Shape& other) const;

  /// Its number of positions, with the empty board; nothing if that needs more than 63 bits.
  [[nodiscard]] std::optional<std::uint64_t> size() const;
  /// The same as a real number, or infinity. Far past 63 bits it may be only a lower bound.
  [[nodiscard]] double approximate_size() const;
  /// The greatest width at which it has at most that many positions; -1 if they are 0.
  [[nodiscard]] int widest_within(std::uint64_t positions) const;

  auto operator<=>(const Shape&) const = default;

 private:
  explicit Shape(std::vector<int> lengths) : lengths_(std::move(lengths)) {}

  std::vector<int> lengths_;
};

/// "8x10" or "30,2,1^25". One with too many different rows to be solved is cut short with "...".
std::string to_string(const Shape& shape);

}  // namespace chomp
#pragma GCC visibility pop
