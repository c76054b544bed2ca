// Counting the P-positions of a solved box and of the boards within it.
#pragma once

#include <cstdint>

#include "chomp/analysis/board_grid.hpp"
#include "chomp/analysis/solved_box.hpp"
#include "chomp/solver/monitor.hpp"

namespace chomp {

/// The P-count of every board within the box. It reads the whole box.
BoardGrid<std::uint64_t> count_boards(const SolvedBox& solved, const Resources& resources = {});

/// The box's P-count and digest. The digest takes the positions of the upright box, ranked with its
/// own number of rows, and of a square only those narrower than it. So it does not depend on the
/// table that the box is read from. Unless they are on record, it reads the whole box.
Tally tally_of(const SolvedBox& solved, const Resources& resources = {});

}  // namespace chomp
