// What is asked of a whole shape once it is solved.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "chomp/board_grid.hpp"
#include "solver/core/shape.hpp"
#include "solver/table/digest.hpp"

namespace chomp {

/// For each board, the number of P-positions that have exactly its height and width.
using Census = BoardGrid<std::uint64_t>;

/// Those answers that a back end came by while it solved. The others are read from the table.
struct Byproducts {
  std::optional<Tally> tally{};
  std::optional<Census> census{};
  std::optional<Openings> openings{};
};

}  // namespace chomp
