// Lexicographic ranks. box(k, w), the positions with at most k rows of length at most w, has
// size(k, w) = C(k + w, k) members, and among positions of K rows
//
//     rank(r) = size(K, r1 - 1) + size(K - 1, r2 - 1) + ... + size(1, rK - 1).
//
//     rank   0   1   2   3   4   5        box(2, 1) is a prefix of box(2, 2), and the positions
//     r1     0   1   1   2   2   2        with r1 = v are one slice, laid out as box(1, v).
//     r2     0   0   1   0   1   2        Every move lowers the rank.
//
// Within a shape the sum is the same. There box(k, w) means the ways to fill the shape's last k
// rows, with none longer than w. It stops growing once w reaches the bound of the first of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/core/shape.hpp"

namespace chomp {

using Rank = std::uint64_t;

/// The ranks first <= rank < end.
struct Span {
  Rank first = 0;
  Rank end = 0;

  [[nodiscard]] Rank size() const { return end - first; }
  [[nodiscard]] bool contains(Rank rank) const { return first <= rank && rank < end; }
  bool operator==(const Span&) const = default;
};

/// Ranks the positions of one shape.
class Ranker {
 public:
  /// Throws LimitError if the ranks need more than 63 bits.
  explicit Ranker(Shape shape);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// The box around the shape.
  [[nodiscard]] Box box() const { return shape_.bounds(); }
  [[nodiscard]] Rank total() const { return size(shape_.rows(), shape_.cols()); }

  /// The bound of the k-th row from the bottom; 0 for k = 0.
  [[nodiscard]] int bound(int k) const { return levels_[k].bound; }
  /// For 0 <= k <= rows and -1 <= w. size(k, -1) is 0.
  [[nodiscard]] Rank size(int k, int w) const { return sizes(k)[std::min(w, bound(k))]; }
  /// The same by w, for the sieve's inner loops. It only goes up to the bound of the row above.
  [[nodiscard]] const Rank* sizes(int k) const { return sizes_.data() + levels_[k].start; }
  /// The greatest w <= cols with size(k, w) <= ranks; -1 if `ranks` is 0.
  [[nodiscard]] int widest(int k, Rank ranks) const;
  /// How many rows, all at the bottom, cannot have the length w <= cols.
  [[nodiscard]] int rows_below(int w) const { return rows_below_[w]; }

  /// The rank of `rows` followed by empty rows. They must fit the shape.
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
        child -= sizes(shape_.rows() - row)[rows[row] - 1] - sizes(shape_.rows() - row)[kept - 1];
        visit(Bite{row + 1, kept + 1}, child);
      }
    }
  }

  /// Calls visit(rank) for each position of the shape from which one bite leaves `rows`, which has
  /// all its rows. A bite leaves a run of equal rows, and a parent has the first few of them
  /// longer.
  template <typename Visit>
  void for_each_parent(std::span<const int> rows, Visit visit) const {
    const Rank own = rank(rows);
    for (auto first = rows.begin(); first != rows.end();) {
      const auto end = std::upper_bound(first, rows.end(), *first, std::greater());
      lengthen({static_cast<int>(rows.end() - first), static_cast<int>(rows.end() - end), *first},
               first == rows.begin() ? kMaxSide : first[-1], own, visit);
      first = end;
    }
  }

 private:
  /// Equal rows, from the `top`-th from the bottom down to, and without, the `end`-th.
  struct Run {
    int top;
    int end;
    int length;
  };

  /// Gives the run's first row each greater length up to `cap`. The greatest goes on in the loop,
  /// so that a tall position cannot fill the stack.
  template <typename Visit>
  void lengthen(Run run, int cap, Rank at, Visit& visit) const {
    for (; run.top > run.end && (cap = std::min(cap, bound(run.top))) > run.length; --run.top) {
      const Rank* const before = sizes(run.top) - 1;
      at -= before[run.length];
      for (int longer = run.length + 1; longer < cap; ++longer) {
        visit(at + before[longer]);
        lengthen({run.top - 1, run.end, run.length}, longer, at + before[longer], visit);
      }
      visit(at += before[cap]);
    }
  }

  struct Level {
    std::ptrdiff_t start;  // In sizes_, of w = 0.
    int bound;
  };

  Shape shape_;
  std::vector<Level> levels_;  // By k.
  std::vector<Rank> sizes_;
  std::vector<int> rows_below_;
};

}  // namespace chomp
