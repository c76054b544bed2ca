// The ways in which tables write a move. On 3x5, all of these are the move (3,4):
//
//     X # # # #      (2,3) zero-based        (1,4) with the poison at the bottom left
//     # # # # #      (4,3) transposed        (3,2) with it at the top right
//     # # # * *      (1,2) as the bite's size, or with the poison at the bottom right
#pragma once

#include <span>
#include <vector>

#include "surveys/listed.hpp"

namespace chomp {

struct Convention {
  enum class Corner { TopLeft, BottomLeft, TopRight, BottomRight };

  bool zero_based = false;  ///< Rows and columns count from 0.
  bool transposed = false;  ///< The column comes first.
  Corner poison = Corner::TopLeft;
  bool bite_size = false;  ///< The height and the width of what is eaten, in place of a cell.
  bool operator==(const Convention&) const = default;

  /// The move that `written` means. Where bites have the same size, it takes one of `preferred`.
  [[nodiscard]] Bite read(Bite written, const Subject& subject,
                          std::span<const Bite> preferred) const;
};

/// The more usual ones first.
std::vector<Convention> all_conventions();

}  // namespace chomp
