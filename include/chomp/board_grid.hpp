#pragma once

#include <cstddef>
#include <vector>

#include "chomp/position.hpp"

namespace chomp {

/// A value for every board with up to box.rows rows and box.cols columns.
template <typename T>
class BoardGrid {
 public:
  explicit BoardGrid(Box box) : box_(box), values_(static_cast<std::size_t>(box.rows) * box.cols) {}

  [[nodiscard]] Box box() const { return box_; }
  T& operator[](Box board) { return values_[index(board)]; }
  const T& operator[](Box board) const { return values_[index(board)]; }

  /// Calls visit(board, value), by rows and then by columns.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (int rows = 1; rows <= box_.rows; ++rows) {
      for (int cols = 1; cols <= box_.cols; ++cols) visit(Box{rows, cols}, (*this)[{rows, cols}]);
    }
  }

 private:
  [[nodiscard]] std::size_t index(Box board) const {
    return static_cast<std::size_t>(board.rows - 1) * box_.cols + board.cols - 1;
  }

  Box box_;
  std::vector<T> values_;
};

}  // namespace chomp
