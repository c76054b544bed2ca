// The winning openings of a set of boards that need not fill one box.
#pragma once

#include <map>
#include <vector>

#include "io/read/listed.hpp"
#include "library/tables/openings.hpp"

namespace chomp {

/// How far `tables` reach: element r - 1 is the width of the widest solved board of r rows. It ends
/// with the last r for which the board of r rows and r columns is solved.
std::vector<int> solved_widths(const Tables& tables);

/// Those boards, with from `first_col` to `last_col` columns. Each costs a probe for each cell.
Atlas atlas_of(const Tables& tables, int first_col, int last_col);

/// The boards that are listed, their equivalents and the poison alone. The moves are taken on
/// trust. Throws InputError if one is the poison or is off its board.
Atlas atlas_of(const std::vector<Listed>& listed);

}  // namespace chomp
