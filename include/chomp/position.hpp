// Positions, bites and boxes.
//
//        1 2 3 4            1 2 3 4
//     1  X # # #         1  X # # #      The bite (2,3) takes (4,4,3) to (4,2,2).
//     2  # # # #   ->    2  # #          X, at (1,1), is the poison.
//     3  # # #           3  # #
#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace chomp {

/// The most rows, and the longest row, of any position or box.
inline constexpr int kMaxSide = 1'000'000;

/// A move, 1-based. It removes every cell at or beyond its row and its column.
struct Bite {
  int row = 0;
  int col = 0;

  [[nodiscard]] Bite transposed() const { return {col, row}; }
  auto operator<=>(const Bite&) const = default;
};

/// The same moves on the transposed board, sorted.
std::vector<Bite> transposed(std::vector<Bite> bites);

/// A rectangular board, and also the set of all positions that fit on it.
struct Box {
  int rows = 0;
  int cols = 0;

  [[nodiscard]] Box transposed() const { return {cols, rows}; }
  /// The orientation with rows <= cols.
  [[nodiscard]] Box upright() const { return {std::min(rows, cols), std::max(rows, cols)}; }
  [[nodiscard]] bool contains(Box other) const { return other.rows <= rows && other.cols <= cols; }
  auto operator<=>(const Box&) const = default;
};

/// Throws InputError if a side is below 1, and LimitError if one is above kMaxSide.
void validate(Box box);

/// Row lengths, longest first. There is at least one row, and none is empty.
class Position {
 public:
  /// Drops trailing zeros. Throws InputError if the rows grow, are negative or are all empty, and
  /// LimitError past kMaxSide.
  explicit Position(std::vector<int> rows);
  static Position rectangle(Box box);

  [[nodiscard]] const std::vector<int>& rows() const { return rows_; }
  [[nodiscard]] int height() const { return static_cast<int>(rows_.size()); }
  [[nodiscard]] int width() const { return rows_.front(); }
  /// The length of a 1-based row; 0 below the last.
  [[nodiscard]] int length(int row) const { return row <= height() ? rows_[row - 1] : 0; }
  [[nodiscard]] Box bounds() const { return {height(), width()}; }
  [[nodiscard]] bool is_poison() const { return height() == 1 && width() == 1; }
  /// Whether nothing is left but the first row and the first column.
  [[nodiscard]] bool is_hook() const { return length(2) <= 1; }

  /// Whether `bite` is a cell of this position other than the poison.
  [[nodiscard]] bool allows(Bite bite) const;
  /// Every allowed bite, sorted.
  [[nodiscard]] std::vector<Bite> bites() const;
  /// Throws InputError unless allows(bite).
  [[nodiscard]] Position after(Bite bite) const;
  [[nodiscard]] Position transposed() const;

  bool operator==(const Position&) const = default;
  bool operator<(const Position& other) const { return rows_ < other.rows_; }

 private:
  std::vector<int> rows_;
};

/// P: the player to move loses. N: that player wins.
enum class Outcome { P, N, Unknown };

std::string to_string(Bite bite);                       ///< "(4,9)"
std::string to_string(const std::vector<Bite>& bites);  ///< "(4,9) (5,6)"
std::string to_string(Box box);                         ///< "8x10"
std::string to_string(const Position& position);        ///< "10,10,8", or "9,1^5000"
std::string to_string(Outcome outcome);                 ///< "P", "N" or "unknown"

}  // namespace chomp
#pragma GCC visibility pop
