// The shape that was asked for: where it lies in a store, and what follows for it from that table.
//
// A position has the value of its transpose, since the rule is symmetric. Of the square n x n, only
// the positions with a first row below n are stored. One with both a row and a column of n cells is
// the hook n,1,...,1, or has a move to it. The hook's children are stored, and we look at them: if
// none is P, the hook is P and all those others are N.
#pragma once

#include <set>

#include "store.hpp"

namespace prover {

inline Rows transposed(const Rows& rows) {
  Rows columns;
  for (u64 i = rows.size(); i > 0; --i) columns.resize(rows[i - 1], static_cast<int>(i));
  return columns;
}

inline bool fits(const Rows& rows, Rows shape) {
  shape.resize(rows.size());
  return std::ranges::equal(rows, shape, std::less_equal());
}

/// The way round in which docs/store.md defines the digest of a shape.
inline Rows upright(const Rows& shape) {
  const auto order = [is_box = shape[0] == shape.back()](const Rows& way) {
    int side = 0;
    while (side < std::ssize(way) && way[side] > side) ++side;
    const double weight = 1.0 * way.size() * Space(way).size(side, side);
    return std::pair(is_box ? 0 : -weight, way);
  };
  return std::max(order(shape), order(transposed(shape))).second;
}

struct Extent {
  Rows shape;
  int side = shape == Rows(shape.size(), shape.size()) ? shape[0] : 0;  ///< Of a square.
  Rows part = side > 0 ? Rows(side, side - 1) : upright(shape);         ///< What the digest covers.
  Table table;
  Rows proved;             ///< The start of that table which holds the part,
  bool is_turned = false;  ///< or its transpose.

  /// Of the tables that have the shape, it takes the one with the least to prove.
  Extent(const Store& store, Rows asked) : shape(std::move(asked)) {
    for (const Table& next : store.tables) {
      for (const Rows& way : {part, transposed(part)}) {
        const Rows start = bite(next.frame, 0, way.empty() ? 0 : way[0]);
        const u64 most = std::min(next.solved, proved.empty() ? ~u64{0} : Space(proved).size());
        if (!fits(way, start) || Space(start).size() > most) continue;
        table = next, proved = start, is_turned = way != part;
      }
    }
    if (!proved.empty()) return;
    for (const Rows& had : store.complete) {
      require(!fits(shape, had) && !fits(transposed(shape), had), "it is shorter than it claims");
    }
    throw Failure(Failure::OutOfReach, "that is not in the store: run chomp solve");
  }

  /// Each is a row and a column, from 1. They are right once all of `proved` obeys the rule.
  [[nodiscard]] std::set<std::pair<int, int>> openings(Reader reader) const {
    const auto is_stored = [&, space = Space(proved)](const Rows& p) {
      bool found = false;
      reader.list(space.rank(fits(p, proved) ? p : transposed(p)), 1, [&](u64) { found = true; });
      return found;
    };
    const Rows hook = bite(shape, 1, 1);
    for (int arm = 1; arm < side; ++arm) {
      if (is_stored(bite(hook, 0, arm))) throw Failure(Failure::Wrong, name_of(hook) + " is N");
    }
    std::set<std::pair<int, int>> moves;
    const bool turn = side == 0 && !fits(shape, proved);
    const Rows board = turn ? transposed(shape) : shape;
    for (int row = 0; row < std::ssize(board); ++row) {
      for (int keep = 0; keep < board[row]; ++keep) {
        const Rows child = bite(board, row, keep);
        if (side > 0 && row > 0 && keep > 0 ? child != hook : !is_stored(child)) continue;
        moves.emplace((turn ? keep : row) + 1, (turn ? row : keep) + 1);
      }
    }
    return moves;
  }
};

/// Adds up the count and the digest of an extent, from the P-positions of its table in rank order.
struct Tally {
  const Extent& extent;
  const Space table{extent.proved}, own{extent.part};
  u64 count = 0, digest = 0;

  void add(std::span<const u64> ranks) {
    const bool is_guest = extent.is_turned || extent.proved != extent.part;
    for (u64 rank : ranks) {
      if (is_guest) {
        const Rows p = extent.is_turned ? transposed(table.position(rank)) : table.position(rank);
        if (!fits(p, extent.part)) continue;
        rank = own.rank(p);
      }
      count += extent.side > 0 && has_last_row(rank) ? 2 : 1;  // It stands for its transpose too.
      u64 z = rank + 0x9E3779B97F4A7C15;                       // SplitMix64.
      z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9, z = (z ^ z >> 27U) * 0x94D049BB133111EB;
      digest += z ^ z >> 31U;
    }
  }

  /// Ranks that differ only in their last few rows are a run, and those rows are looked up.
  bool has_last_row(u64 rank) {
    if (rank < run_first || rank >= run_end) {
      const Rows rows = own.position(rank);
      for (row = 1; own.size(row, rows[row - 1]) > 1U << 14U;) ++row;
      run_first = rank - own.rank(rows, row), run_end = run_first + own.size(row, rows[row - 1]);
      for (auto& known = tails[row]; known.size() < run_end - run_first;) {
        known.push_back(own.position(known.size(), row).back());
      }
    }
    return tails[row][rank - run_first] > 0;
  }
  std::vector<Rows> tails{own.bounds.size()};  // The last row of each way to fill from a row down.
  u64 run_first = 0, run_end = 0, row = 0;
};

}  // namespace prover
