// Writing boards with their winning openings.
#pragma once

#include "io/write/records.hpp"
#include "surveys/openings.hpp"

namespace chomp::io {

/// The boards with at least `min_moves` openings. The LaTeX needs no package, and a long table
/// comes as several, so that the page can break between them.
void write_openings(Output output, const Openings& openings, std::size_t min_moves);
/// Element n holds the openings of 3xn.
void write_three_row_openings(Output output, const std::vector<std::vector<Bite>>& openings);

}  // namespace chomp::io
