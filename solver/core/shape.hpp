// The sizes of boxes, without making a Shape of each.
#pragma once

#include <cstdint>
#include <optional>

#include "chomp/shape.hpp"

namespace chomp {

/// The size of a box, as Shape::size() and Shape::approximate_size().
std::optional<std::uint64_t> box_size(Box box);
double approximate_size(Box box);

/// The greatest w <= kMaxSide for which rows x w has at most that many positions; -1 if they are 0.
int widest_within(int rows, std::uint64_t positions);

/// Lengths that do not rise, with commas between. Past 1,000 of them, runs become powers.
std::string rows_text(const std::vector<int>& rows);

}  // namespace chomp
