// Lexicographic ranks. box(k, w), the positions with at most k rows of length at most w, has
// size(k, w) = C(k + w, k) members, and among positions of K rows
//
//     rank(r) = size(K, r1 - 1) + size(K - 1, r2 - 1) + ... + size(1, rK - 1).
//
//     rank   0   1   2   3   4   5        box(2, 1) is a prefix of box(2, 2), and the positions
//     r1     0   1   1   2   2   2        with r1 = v are one slice, laid out as box(1, v).
//     r2     0   0   1   0   1   2        Every move lowers the rank.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chomp/position.hpp"

namespace chomp {

using Rank = std::uint64_t;

/// The most rows that the sieve takes. An upright box has at most 33.
inline constexpr int kMaxTableRows = 255;

/// The ranks first <= rank < end.
struct Span {
  Rank first = 0;
  Rank end = 0;

  [[nodiscard]] Rank size() const { return end - first; }
  [[nodiscard]] bool contains(Rank rank) const { return first <= rank && rank < end; }
  bool operator==(const Span&) const = default;
};

/// size(rows, cols), which counts the empty board; nothing if that needs more than 63 bits.
std::optional<Rank> box_size(Box box);

/// The same as a real number, or infinity, so that it can say why a box is out of reach.
double approximate_size(Box box);

/// The greatest w <= kMaxSide with size(rows, w) <= ranks; -1 if `ranks` is 0.
int widest_within(int rows, Rank ranks);

/// Ranks the positions of one box.
class Ranker {
 public:
  /// Throws LimitError if the ranks need more than 63 bits.
  explicit Ranker(Box box);

  [[nodiscard]] Box box() const { return box_; }
  [[nodiscard]] Rank total() const { return size(box_.rows, box_.cols); }
  /// For 0 <= k <= rows and -1 <= w <= cols. size(k, -1) is 0.
  [[nodiscard]] Rank size(int k, int w) const { return sizes_[k * stride_ + 1 + w]; }

  /// The rank of `rows` followed by empty rows. They must fit the box.
  [[nodiscard]] Rank rank(std::span<const int> rows) const;
  /// The first row of the position that has `rank` among positions of k rows.
  [[nodiscard]] int first_row(int k, Rank rank) const;
  /// All the rows, the empty ones too, of the position with `rank` < total().
  [[nodiscard]] std::vector<int> unrank(Rank rank) const;

  /// Calls visit(bite, rank of what it leaves) for every cell of `rows`, the poison too. It goes up
  /// each column, so that a bite leaves the rank of the one below it, less its own row's loss.
  template <typename Visit>
  void for_each_child(std::span<const int> rows, Visit visit) const {
    const Rank whole = rank(rows);
    for (int kept = 0, height = static_cast<int>(rows.size()); height > 0; ++kept) {
      while (height > 0 && rows[height - 1] <= kept) --height;
      Rank child = whole;
      for (int row = height - 1; row >= 0; --row) {
        child -= size(box_.rows - row, rows[row] - 1) - size(box_.rows - row, kept - 1);
        visit(Bite{row + 1, kept + 1}, child);
      }
    }
  }

 private:
  Box box_;
  std::ptrdiff_t stride_;
  std::vector<Rank> sizes_;
};

}  // namespace chomp
