// A value for every board that fits within a box or a shape.
#pragma once

#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "chomp/error.hpp"
#include "chomp/shape.hpp"

#pragma GCC visibility push(default)
namespace chomp {

/// It also reads like a std::map by board, and converts to one.
template <typename T>
class BoardGrid {
 public:
  class Iterator;

  explicit BoardGrid(Shape shape) : shape_(std::move(shape)) {
    for (const int length : shape_.lengths()) values_.emplace_back(length);
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Box box() const { return shape_.bounds(); }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(shape_.area()); }
  [[nodiscard]] bool contains(Box board) const {
    return board.rows >= 1 && board.cols >= 1 && shape_.has_board(board);
  }

  /// All three throw InputError unless the grid contains the board.
  [[nodiscard]] const T& at(Box board) const {
    if (!contains(board))
      throw InputError(to_string(board) + " is not within " + to_string(shape_));
    return values_[board.rows - 1][board.cols - 1];
  }
  const T& operator[](Box board) const { return at(board); }
  T& operator[](Box board) { return const_cast<T&>(at(board)); }

  /// Calls visit(board, value), by rows and then by columns.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (const auto& [board, value] : *this) visit(board, value);
  }
  [[nodiscard]] Iterator begin() const { return {this, {1, 1}}; }
  [[nodiscard]] Iterator end() const { return {this, {shape_.height(1) + 1, 1}}; }
  operator std::map<Box, T>() const { return {begin(), end()}; }

 private:
  Shape shape_;
  std::vector<std::vector<T>> values_;
};

template <typename T>
class BoardGrid<T>::Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = std::pair<const Box, const T&>;
  using difference_type = std::ptrdiff_t;
  using pointer = const value_type*;
  using reference = const value_type&;

  Iterator(const BoardGrid* grid, Box board) : grid_(grid), board_(board) {}

  reference operator*() const { return current_.emplace(board_, grid_->at(board_)); }
  Iterator& operator++() {
    if (++board_.cols > grid_->shape().length(board_.rows)) board_ = {board_.rows + 1, 1};
    return *this;
  }
  bool operator==(const Iterator& other) const { return board_ == other.board_; }

 private:
  const BoardGrid* grid_;
  Box board_;
  mutable std::optional<value_type> current_;
};

/// Each board's winning first moves, sorted.
using Openings = BoardGrid<std::vector<Bite>>;
/// The same for boards that need not fill a shape. One that is absent is not known.
using Atlas = std::map<Box, std::vector<Bite>>;

}  // namespace chomp
#pragma GCC visibility pop
