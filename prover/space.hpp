// Positions, the one rule of Chomp, and the numbering of all positions within a shape.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace prover {

using u64 = std::uint64_t;
using Rows = std::vector<int>;  ///< The lengths of a position's rows. It may end in zeros.

/// Why there is no proof. The codes are the exit codes.
struct Failure : std::runtime_error {
  enum Code { Wrong = 1, BadInput = 2, OutOfReach = 3, Unreadable = 4 } code;
  Failure(Code cause, const std::string& message) : runtime_error(message), code(cause) {}
};

/// The rule: a move cuts one row, counted from 0, and all rows below it to `keep` cells.
inline Rows bite(Rows rows, std::size_t row, int keep) {
  for (; row < rows.size(); ++row) rows[row] = std::min(rows[row], keep);
  return rows;
}

inline std::string name_of(const Rows& rows) {
  std::string name = rows[0] > 0 ? std::to_string(rows[0]) : "the empty board";
  for (u64 i = 1; i < rows.size() && rows[i] > 0; ++i) name += "," + std::to_string(rows[i]);
  return name;
}

/// All positions that fit within a shape. A position's rank is its place in dictionary order, so
/// the empty board has the rank 0, and every move lowers the rank.
struct Space {
  static constexpr u64 kTooMany = (u64{1} << 63U) - 1;  ///< Sizes stop here.
  int rows;
  Rows bounds;  ///< The shape, and then a 0.
  std::vector<std::vector<u64>> sizes;

  explicit Space(const Rows& shape)
      : rows(static_cast<int>(shape.size())), bounds(shape), sizes(rows + 1, {0}) {
    bounds.push_back(0);
    sizes[rows].push_back(1);
    for (int row = rows - 1; row >= 0; --row) {
      for (int width = 0; width <= bounds[row] && sizes[row].back() < kTooMany; ++width) {
        sizes[row].push_back(std::min(kTooMany, sizes[row].back() + size(row + 1, width)));
      }
    }
  }
  /// The number of ways to fill the rows from `row` down, with none longer than `width` >= -1.
  [[nodiscard]] u64 size(int row, int width) const {
    return sizes[row][std::min<u64>(width + 1, sizes[row].size() - 1)];
  }
  [[nodiscard]] u64 size() const { return sizes[0].back(); }
  /// With `from`, it is the rank among the ways to fill the rows from there down.
  [[nodiscard]] u64 rank(const Rows& p, int from = 0) const {
    u64 sum = 0;
    for (; from < rows && from < std::ssize(p); ++from) sum += size(from, p[from] - 1);
    return sum;
  }
  /// The inverse of rank().
  [[nodiscard]] Rows position(u64 rank, int from = 0) const {
    Rows lengths(rows);
    for (; from < rows; ++from) {
      lengths[from] = std::ranges::upper_bound(sizes[from], rank) - sizes[from].begin() - 1;
      rank -= size(from, lengths[from] - 1);
    }
    return lengths;
  }
};

/// The stored P-positions among the ranks from `first` up to `end`, without that.
struct Block {
  u64 first = 0, end = 0;
  std::vector<std::uint32_t> offsets;  ///< Rising, from `first`.
};

/// Reads a table, for one thread.
struct Reader {
  std::function<void(u64, Block&)> fetch;  ///< Gives the one block that holds a rank, or throws.
  Block block{};

  /// Calls visit(rank - first) for the P-positions among `count` ranks from `first` on, in order.
  void list(u64 first, u64 count, auto visit) {
    for (u64 at = first, end = first + count; at < end; at = block.end) {
      if (at < block.first || at >= block.end) fetch(at, block);
      const auto stop = std::ranges::lower_bound(block.offsets, end - block.first);
      auto next = std::ranges::lower_bound(block.offsets, at - block.first);
      for (const u64 shift = block.first - first; next != stop; ++next) visit(shift + *next);
    }
  }
};

}  // namespace prover
