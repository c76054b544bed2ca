// Telling words that only introduce a table from a line that says something which could be false.
#pragma once

#include <string_view>

namespace chomp::io {

/// Whether a line has the form of a title or a header, and not that of a mistyped position.
bool looks_like_title(std::string_view line);

/// Whether it has a position, a move, or a board with a verdict, as in "The board 2x2 has no move".
bool may_hold_claim(std::string_view line);

/// Whether it says that what follows are N-positions.
bool names_n_positions(std::string_view line);

}  // namespace chomp::io
