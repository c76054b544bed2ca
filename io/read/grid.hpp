// A position as a picture, with the poison at the top left. Each of these is 4,2,2:
//
//     ####      1 1 1 1      XOOO      X,1,1,1      ####/##/##
//     ##        1 1 0 0      OO**      1,1,,
//     ##        1 1 0 0      OO**      1,1,,
//
// The poison may have a symbol of its own. All other pieces share 1, # or a letter.
#pragma once

#include <string_view>

#include "chomp/position.hpp"

namespace chomp::io {

/// Throws InputError, naming the row, unless it is a Young diagram.
Position parse_grid(std::string_view text);

/// Whether one line has several rows, as in "###/##" or "[[1,1,1],[1,1,0]]".
bool is_whole_grid(std::string_view line);

/// Whether the line has words, and so cannot be a row of a grid.
bool is_caption(std::string_view line);

/// Whether a line of a file that is read in another notation suggests a grid. The first may start
/// with any digit, for the poison.
bool looks_like_grid(std::string_view line, bool is_first);

}  // namespace chomp::io
