// Tables of winning openings to paste into a document, with a line for each board.
#pragma once

#include <cstddef>
#include <ostream>

#include "chomp/analysis/openings.hpp"

namespace chomp::io {

/// Both take the boards with at least `min_moves` openings.
void write_markdown(std::ostream& stream, const Openings& table, std::size_t min_moves);
/// It needs no package. A long table comes as several, so that the page can break between them.
void write_latex(std::ostream& stream, const Openings& table, std::size_t min_moves);

}  // namespace chomp::io
