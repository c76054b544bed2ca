#include "library/games/divisors/cuboid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "chomp/error.hpp"

namespace chomp::divisors {

bool removes(const Cell& bite, const Cell& cell) {
  return std::equal(bite.begin(), bite.end(), cell.begin(), std::less_equal<>());
}

bool Cuboid::has(const Cell& cell) const {
  return removes(cell, sides) && std::none_of(bites.begin(), bites.end(), [&](const Cell& bite) {
           return removes(bite, cell);
         });
}

int Cuboid::extent(std::size_t axis) const {
  int length = sides[axis];
  for (const Cell& bite : bites) {
    const bool on_axis =
        bite[axis] > 1 && std::count(bite.begin(), bite.end(), 1) + 1 == std::ssize(bite);
    if (on_axis) length = std::min(length, bite[axis] - 1);
  }
  return length;
}

std::vector<std::size_t> Cuboid::live_axes() const {
  std::vector<std::size_t> axes(sides.size());
  std::iota(axes.begin(), axes.end(), 0);
  std::erase_if(axes, [this](std::size_t axis) { return extent(axis) == 1; });
  return axes;
}

bool Cuboid::is_whole() const {
  Cell corner(sides.size());
  for (std::size_t axis = 0; axis < corner.size(); ++axis) corner[axis] = extent(axis);
  return has(corner) && !live_axes().empty();
}

std::vector<Cell> Cuboid::cells() const {
  std::vector<Cell> all;
  for (Cell cell(sides.size(), 1); all.size() <= kMaxCells;) {
    all.push_back(cell);
    // The next cell advances the last axis that can, and starts the later ones again.
    for (std::size_t axis = cell.size();; cell[axis] = 1) {
      if (axis-- == 0) return all;
      ++cell[axis];
      if (has(cell)) break;
    }
  }
  throw LimitError(fmt::format("in three or more dimensions, the limit is {} cells", kMaxCells));
}

}  // namespace chomp::divisors
