// Counting and listing the P-positions of a solved shape.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "solver/view/view.hpp"

namespace chomp {

class Workspace;

/// The number of P-positions of every board within the shape. It reads all of it.
BoardGrid<std::uint64_t> count_boards(const View& view, const Resources& resources);

/// Bounds for the first rows of `shape`, from lists of least and greatest lengths. Throws
/// InputError if a list is longer than the shape is high, or if a row is left no length.
std::vector<RowRange> row_ranges(const Shape& shape, const std::vector<int>& min,
                                 const std::vector<int>& max);

/// In the order of View::Stream.
void for_each_p_position(const View& view, const std::vector<RowRange>& ranges,
                         const View::Stream::Visit& visit);

/// Throws LimitError, naming the `purpose`, unless the memory holds the P-positions of `shape` and
/// that many bytes for each of its positions.
void require_bytes_per_position(const Workspace& workspace, const Shape& shape, double bytes,
                                std::string_view purpose);

/// The P-positions of the ranker's shape, in no fixed order, for a caller who needs that memory
/// too. They come from the store, or else are solved in memory.
std::vector<Rank> p_ranks_in_memory(Workspace& workspace, const Ranker& ranker, double bytes,
                                    std::string_view purpose);

}  // namespace chomp
