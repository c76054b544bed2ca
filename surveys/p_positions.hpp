// Counting and listing the P-positions of a solved shape.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/view/view.hpp"

namespace chomp {

/// The number of P-positions of every board within the shape. It reads all of it.
Boards<std::uint64_t> count_boards(const View& view, const Resources& resources);

/// Bounds for the first rows of `shape`, from lists of least and greatest lengths. Throws
/// InputError if a list is longer than the shape is high, or if a row is left no length.
std::vector<RowRange> row_ranges(const Shape& shape, const std::vector<int>& min,
                                 const std::vector<int>& max);

/// In the order of View::Stream.
void for_each_p_position(const View& view, const std::vector<RowRange>& ranges,
                         const View::Stream::Visit& visit);

}  // namespace chomp
