// Remoteness is the number of moves to the end, when the winner hurries and the loser delays. The
// poison alone has 0, so it is even exactly for the P-positions.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/board_grid.hpp"
#include "solver/core/ranks.hpp"

namespace chomp {

class Workspace;

/// That of every position within a shape.
class Remoteness {
 public:
  /// Throws LimitError at once if the shape is out of reach.
  Remoteness(Workspace& workspace, const Shape& shape);
  /// Only throws that.
  static void require_reach(const Workspace& workspace, const Shape& shape);

  [[nodiscard]] const Shape& shape() const { return ranker_.shape(); }
  [[nodiscard]] int of(const Position& position) const {
    return values_[ranker_.rank(position.rows())];
  }
  /// The quickest win, or else the slowest loss. The position must be more than the poison.
  [[nodiscard]] Bite best_move(const Position& position) const;

 private:
  Ranker ranker_;
  std::vector<std::uint16_t> values_;
};

/// In the order of `positions`. They are computed together where that is quicker.
std::vector<int> remoteness_values(Workspace& workspace, const std::vector<Position>& positions);

/// That of every board within `shape`.
BoardGrid<std::uint64_t> remoteness_table(Workspace& workspace, const Shape& shape);

}  // namespace chomp
