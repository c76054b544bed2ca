// The positions that a command is given: its arguments, or a file with one position a line.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "io/read/line_reader.hpp"

namespace chomp::io {

/// An input that could not be answered. It keeps its place in the output.
struct BadInput {
  std::size_t line = 0;  ///< 1-based: the line of the file, or the place among the arguments.
  std::string text;
  std::string cause;
};

/// Removes a comment that follows the data.
void cut_comment(Line& line);

/// Whether a line above the first position is a title or a header, and not a mistyped position.
bool looks_like_title(std::string_view line);

/// Passes each line of `input` to `position`, but those above the first position to `title`.
/// Throws InputError if there are titles only.
void read_position_lines(LineReader& input, const std::function<void(const Line&)>& title,
                         const std::function<void(const Line&)>& position);

}  // namespace chomp::io
