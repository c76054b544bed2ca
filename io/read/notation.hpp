// Positions and boards as people write them. All of these are one position:
//
//     10,10,8   10 10 8   (10, 10, 8)   [10,10,8]   10+10+8   10;10;8   10^2,8   "10","10","8",,
//     10^{2},8   10²,8   ⟨10,10,8⟩   10.10.8   $(10, 10, 8)$.
//
// Nothing is repaired: what is not clearly one position is an InputError, and one past kMaxSide is
// a LimitError.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chomp/answer.hpp"
#include "chomp/shape.hpp"

namespace chomp::io {

/// What the numbers of a position are the lengths of, or that it is drawn. A board is always rows
/// by columns.
enum class Notation { Rows, Columns, Grid };

/// "rows", "columns" or "grid", in the order of Notation.
inline const std::vector<std::string> kNotations{"rows", "columns", "grid"};
Notation parse_notation(std::string_view name);

/// "8x10", "8X10", "8×10", "8 x 10", "8*10" or "$8 \times 10$".
Box parse_box(std::string_view text);

/// Row lengths in any of the forms above, or a board.
Position parse_position(std::string_view text, Notation notation = Notation::Rows);

/// Whether it is written as a board, and not as rows.
bool names_board(std::string_view text);

/// The same forms as parse_position(). A bare number is refused, since it could mean a square.
Shape parse_shape(std::string_view text, Notation notation = Notation::Rows);

/// A position like "?,7,4,2" or "11,7,?"; nothing if there is no question mark.
std::optional<Pattern> parse_pattern(std::string_view text);

/// Numbers written like a position, but in any order.
std::vector<int> parse_lengths(std::string_view text);

/// The same as a position, or "0" for no rows.
std::vector<int> parse_lower_rows(std::string_view text);

/// One cell with a number up to kMaxSide. `name` is for the InputError.
int parse_side(std::string_view cell, std::string_view name);

/// "(4,9) (5,6)", "[(4,9), (5,6)]", "4,9" or "none". They are as written, in whatever convention.
std::vector<Bite> parse_moves(std::string_view text);

/// P or N, or a word for the fate of the player to move. Nothing for any other text.
std::optional<Outcome> parse_label(std::string_view text);

}  // namespace chomp::io
