#include "surveys/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"

namespace chomp {

std::vector<RowRange> row_ranges(Box box, const std::vector<int>& min,
                                 const std::vector<int>& max) {
  std::vector<RowRange> ranges(std::max(min.size(), max.size()));
  if (std::ssize(ranges) > box.rows) {
    throw InputError(fmt::format("there are bounds for {} rows, but {} has only {}", ranges.size(),
                                 to_string(box), box.rows));
  }
  for (std::size_t row = 0; row < ranges.size(); ++row) {
    ranges[row] = {row < min.size() ? min[row] : 0, row < max.size() ? max[row] : kMaxSide};
    if (ranges[row].min > ranges[row].max) {
      throw InputError(fmt::format("row {} cannot be at least {} and at most {}", row + 1,
                                   ranges[row].min, ranges[row].max));
    }
  }
  return ranges;
}

void for_each_p_position(const View& view, const std::vector<RowRange>& ranges,
                         const View::Stream::Visit& visit) {
  for (View::Stream stream(view, ranges); stream.advance(visit);) {
  }
}

}  // namespace chomp
