// The textbook solver: a position is P when no move leads to a P-position. It tries the moves of
// every position. A move lowers the area, so the positions of one area are solved in parallel with
// OpenMP. It takes five bytes a position.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/position.hpp"
#include "solver/reference/rules.hpp"

namespace chomp::reference {

class Textbook {
 public:
  /// Solves every position within `shape`, which must have fewer than 2^32.
  explicit Textbook(const Rows& shape, int threads = 1);

  [[nodiscard]] const Numbering& numbering() const { return numbering_; }
  /// The numbers of the P-positions, rising.
  [[nodiscard]] std::vector<std::uint64_t> p_positions() const;
  /// Sorted. The position must fit the shape.
  [[nodiscard]] std::vector<Bite> winning_moves(Rows position) const;

 private:
  Numbering numbering_;
  std::vector<std::uint8_t> is_p_;
};

}  // namespace chomp::reference
