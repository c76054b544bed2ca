// What is asked of a whole shape once it is solved.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/boards.hpp"
#include "solver/table/digest.hpp"

namespace chomp {

/// Each board's winning first moves, sorted.
using Openings = Boards<std::vector<Bite>>;

/// For each board, the number of P-positions that have exactly its height and width.
using Census = Boards<std::uint64_t>;

/// Those answers that a back end came by while it solved. The others are read from the table.
struct Findings {
  std::optional<Tally> tally{};
  std::optional<Census> census{};
  std::optional<Openings> openings{};
};

}  // namespace chomp
