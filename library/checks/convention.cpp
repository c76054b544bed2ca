#include "library/checks/convention.hpp"

#include <algorithm>

#include "solver/core/shape.hpp"

namespace chomp {
namespace {

std::optional<Bite> bite_of_size(Bite size, const Shape& shape, std::span<const Bite> preferred) {
  const auto has_size = [&](Bite bite) {
    return bite.col >= 1 && size == Bite{shape.height(bite.col) - bite.row + 1,
                                         shape.length(bite.row) - bite.col + 1};
  };
  if (const auto found = std::ranges::find_if(preferred, has_size); found != preferred.end()) {
    return *found;
  }
  for (int row = 1; row <= shape.rows(); ++row) {
    if (const Bite bite{row, shape.length(row) + 1 - size.col}; has_size(bite)) return bite;
  }
  return std::nullopt;
}

}  // namespace

Bite read_move(const Convention& convention, Bite written, const Subject& subject,
               std::span<const Bite> preferred) {
  const auto [zero_based, transposed, poison, bite_size] = convention;
  using Corner = Convention::Corner;
  const int shift = zero_based ? 1 : 0;
  Bite bite{written.row + shift, written.col + shift};
  if (transposed) bite = bite.transposed();
  const Position* const position = std::get_if<Position>(&subject);
  // No position has a cell in row 0.
  if (bite_size && position != nullptr) {
    return bite_of_size(bite, *position, preferred).value_or(Bite{0, 0});
  }
  const Box board = position != nullptr ? position->bounds() : std::get<Box>(subject);
  const Corner corner = bite_size ? Corner::BottomRight : poison;
  if (corner == Corner::BottomLeft || corner == Corner::BottomRight) {
    bite.row = board.rows + 1 - bite.row;
  }
  if (corner == Corner::TopRight || corner == Corner::BottomRight) {
    bite.col = board.cols + 1 - bite.col;
  }
  return bite;
}

std::vector<Convention> all_conventions() {
  using enum Convention::Corner;
  std::vector<Convention> all;
  for (const Convention::Corner corner : {TopLeft, BottomLeft, TopRight, BottomRight}) {
    for (const bool transposed : {false, true}) {
      for (const bool zero_based : {false, true}) all.push_back({zero_based, transposed, corner});
    }
    if (corner != TopLeft) continue;
    for (const bool transposed : {false, true}) all.push_back({false, transposed, TopLeft, true});
  }
  return all;
}

}  // namespace chomp
