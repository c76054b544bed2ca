// Positions and boards as people write them. All of these are one position:
//
//     10,10,8   10 10 8   (10, 10, 8)   [10,10,8]   10+10+8   10;10;8   10^2,8   "10","10","8",,
//
// Nothing is repaired: what is not clearly one position is an InputError, and one past kMaxSide is
// a LimitError.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "solver/core/shape.hpp"

namespace chomp::io {

/// "8x10", "8X10", "8×10" or "8 x 10".
Box parse_box(std::string_view text);

/// Row lengths in any of the forms above, or a board.
Position parse_position(std::string_view text);

/// Whether it is written as a board, and not as rows.
bool names_board(std::string_view text);

/// The same forms as parse_position(). A bare number is refused, since it could mean a square.
Shape parse_shape(std::string_view text);

/// The rows below the first of a position like "?,7,4,2"; nothing if there is no question mark.
std::optional<std::vector<int>> parse_open_position(std::string_view text);

/// Numbers written like a position, but in any order.
std::vector<int> parse_lengths(std::string_view text);

}  // namespace chomp::io
