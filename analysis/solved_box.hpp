// A box together with a table that answers for it. The table may be larger and may lie the other
// way round, and of a square it may lack the last column (see sieved_part).
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "chomp/solver/table.hpp"

namespace chomp {

using Tables = std::vector<std::shared_ptr<const Table>>;

struct SolvedBox {
  Box box;  ///< As it was asked for.
  std::shared_ptr<const Table> table;
  /// The positions to read from the table, in the table's orientation.
  Box part;
  /// Whether the table's rows are the box's columns.
  bool transposed = false;
  /// Whether `box` is a square and `part` lacks its last column.
  bool mirrored = false;
  /// The P-count and digest, if they are on record.
  std::optional<Tally> tally{};

  /// Ranks the table's positions as far as `part` reaches.
  [[nodiscard]] Ranker ranker() const { return Ranker({table->rows(), part.cols}); }

  /// Whether the table reaches all of `part`.
  [[nodiscard]] bool is_held() const;

  /// The cover of `box` that is least to read; nothing if no table covers it.
  static std::optional<SolvedBox> find(const Tables& tables, Box box);
};

}  // namespace chomp
