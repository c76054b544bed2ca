// Figures, as SVG. Each still reads in grey: shapes and digits carry all that colour does. All
// but a sheet throw LimitError past 100,000 cells or boards.
#pragma once

#include <optional>
#include <string>

#include "chomp/answer.hpp"
#include "chomp/board_grid.hpp"
#include "chomp/tables.hpp"

#pragma GCC visibility push(default)
namespace chomp {

/// A position with its winning moves. Throws InputError if they are unknown.
std::string draw_position(const Answer& answer);
/// The boards within `frame`, shaded by their number of winning openings. By default that is all of
/// them up to 64 columns. `with_wide_boards` draws the wider ones below.
std::string draw_atlas(const Atlas& boards, std::optional<Box> frame = {},
                       bool with_wide_boards = false);
/// The winning openings of the boards with all the rows of `frame`, against their width.
std::string draw_openings(const Atlas& boards, Box frame);
/// The P-positions with one third row, among those that a shorter third row rules out.
std::string draw_sheet(const ThreeRowSheet& sheet);

}  // namespace chomp
#pragma GCC visibility pop
