// What it costs a segment to mark the bites in its fixed rows, and which bands of rows make that
// cheapest. solver/sieve/cpu/shadows.hpp explains bands.
#pragma once

#include <cstddef>
#include <vector>

#include "solver/core/ranks.hpp"

namespace chomp::cost {

/// The heights of the bands, from the top. They take no more rows than there are, and each row
/// below them is a band of its own.
using Bands = std::vector<int>;

/// What the sieve has at hand instead of reading its table. With no bands, all reading is free.
struct Caches {
  Rank shadow_positions = ~Rank{0};
  std::size_t list_bytes = 0;
  Bands bands{};
};

/// All figures are means over the positions of one shape.
class Marking {
 public:
  /// The ranks of `shape` must fit. Only its first `rows` rows are counted.
  Marking(const Shape& shape, int rows);

  /// Those for which the least is marked, if no shadow has more than that many positions.
  [[nodiscard]] Bands best_bands(Rank shadow_positions) const;

  /// The memory that the shadows take, those of the rows that are not counted too.
  [[nodiscard]] double shadow_bytes(const Caches& caches, Rank segment_size) const;
  /// The memory for lists with which none has to be read back from the table.
  [[nodiscard]] double list_bytes(const Caches& caches) const;

  /// The time to mark lists and to read them back, for each P-position.
  [[nodiscard]] double list_seconds(const Caches& caches) const;
  /// The same for the passes over shadows.
  [[nodiscard]] double shadow_seconds(const Caches& caches) const;

 private:
  /// Calls visit(lists, bytes) for each row: how many lists it reads, and the size of all from
  /// which it chooses.
  template <typename Visit>
  void for_each_row(const Caches& caches, Visit visit) const;
  /// For how many of a row's first cells a shadow can stand.
  [[nodiscard]] int reach(int row, Rank shadow_positions) const;
  /// The cells that a row has beyond its first `length`.
  [[nodiscard]] double excess(int row, int length) const;

  Ranker ranker_;
  double bytes_per_rank_;
  std::vector<std::vector<double>> excess_;  // By row, then by length.
};

}  // namespace chomp::cost
