// Figures as SVG. Each still reads in grey: shapes and digits carry all that colour does.
#pragma once

#include <string>

#include "chomp/answer.hpp"
#include "chomp/board_grid.hpp"
#include "chomp/tables.hpp"

namespace chomp::io {

/// The most cells, boards or markers in a figure.
inline constexpr double kMaxPlotItems = 100'000;

/// How wide the atlas is drawn if no box is given.
inline constexpr int kAtlasColumns = 64;

/// The box in which to draw all of it, up to that width.
Box frame_of(const Atlas& atlas);

/// Throws LimitError if a figure of `box` would pass that.
void require_plottable(Box box);

/// A position whose outcome is known, with its winning bites.
std::string plot_position(const Answer& answer);

/// The boards within `frame`, shaded by their number of winning openings. A row that goes on past
/// the frame ends with its last width. `with_wide_boards` draws the rest of such rows below.
std::string plot_atlas(const Atlas& atlas, Box frame, bool with_wide_boards);

/// The winning openings of the boards with all the rows of `frame`, against their width. It
/// ends with the widest that is known. Throws InputError if there is none.
std::string plot_openings(const Atlas& atlas, Box frame);

/// It must not be empty.
std::string plot_sheet(const ThreeRowSheet& sheet);

}  // namespace chomp::io
