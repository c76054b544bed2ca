// Reading a table of openings with the columns of `chomp table`, as a spreadsheet saves it.
//
// The header may stand below a title, in any letter case and order, and with further columns.
// Without one, the lines must have just the four columns in the usual order.
#pragma once

#include <functional>
#include <vector>

#include "io/read/lines.hpp"
#include "surveys/openings.hpp"

namespace chomp::io {

/// Passes the lines above the table to `title`. Throws InputError, naming the line, if any line of
/// the table cannot be read, or if there is no table.
std::vector<ListedOpening> read_openings(LineReader& input,
                                         const std::function<void(const Line&)>& title);

}  // namespace chomp::io
