// Finding single positions in a set of tables, whichever way round they lie there.
#pragma once

#include <optional>
#include <vector>

#include "chomp/analysis/solved_box.hpp"
#include "chomp/solver/table_reader.hpp"

namespace chomp {

/// For one thread.
class Lookup {
 public:
  /// The tables share `cache_bytes` of decoded blocks.
  Lookup(const Tables& tables, std::size_t cache_bytes);

  /// Unknown if no table covers the position. A table that covers it covers all its descendants.
  Outcome outcome(const Position& position);
  /// Sorted; nothing if no table covers the position. Throws StoreError if the position's own
  /// value contradicts those of its children.
  std::optional<std::vector<Bite>> winning_moves(const Position& position);

 private:
  /// The reader that holds `position` as it is, or null.
  TableReader* holder(const Position& position);
  /// The position's transpose, if a table is high enough for it.
  [[nodiscard]] std::optional<Position> transpose(const Position& position) const;
  /// Whether the position is as wide as it is high, and a table holds all narrower ones.
  [[nodiscard]] bool is_mirrored(const Position& position) const;

  std::vector<TableReader> readers_;
};

}  // namespace chomp
