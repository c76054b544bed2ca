// The winning openings of a set of boards that need not fill one box.
#pragma once

#include <map>
#include <vector>

#include "chomp/analysis/audit.hpp"
#include "chomp/analysis/openings.hpp"

namespace chomp {

/// A board that is absent is not known.
using Atlas = std::map<Box, std::vector<Bite>>;

/// How far `tables` reach: element r - 1 is the width of the widest solved board of r rows. It ends
/// with the largest solved square, so boards that are higher than that appear only transposed.
std::vector<int> solved_widths(const Tables& tables);

/// Those boards, with from `first_col` to `last_col` columns. Each costs a probe for each cell.
Atlas atlas_of(const Tables& tables, int first_col, int last_col);

Atlas atlas_of(const Openings& table);

/// The boards that a table lists, their transposes and the poison alone. The moves are taken on
/// trust. Throws InputError if one is the poison or is off its board.
Atlas atlas_of(const std::vector<ListedOpening>& table);

}  // namespace chomp
