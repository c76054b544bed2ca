#pragma once

#include <utility>
#include <vector>

#include "solver/core/shape.hpp"

namespace chomp {

/// A value for every board that fits within a shape.
template <typename T>
class Boards {
 public:
  explicit Boards(Shape shape) : shape_(std::move(shape)) {
    for (const int length : shape_.lengths()) values_.emplace_back(length);
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  T& operator[](Box board) { return values_[board.rows - 1][board.cols - 1]; }
  const T& operator[](Box board) const { return values_[board.rows - 1][board.cols - 1]; }

  /// Calls visit(board, value), by rows and then by columns.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (int rows = 1; rows <= shape_.rows(); ++rows) {
      for (int cols = 1; cols <= shape_.length(rows); ++cols) {
        visit(Box{rows, cols}, (*this)[{rows, cols}]);
      }
    }
  }

 private:
  Shape shape_;
  std::vector<std::vector<T>> values_;
};

}  // namespace chomp
