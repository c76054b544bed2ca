#pragma once

#include <cstdint>

#include "solver/view/view.hpp"

namespace chomp {

/// The number of P-positions of every board within the box. It reads the whole box.
BoardGrid<std::uint64_t> count_boards(const View& view, const Resources& resources);

}  // namespace chomp
