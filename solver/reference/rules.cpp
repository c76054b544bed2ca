#include "solver/reference/rules.hpp"

#include <algorithm>

namespace chomp::reference {

Numbering::Numbering(const Rows& bounds) : before_(bounds.size()) {
  for (int row = rows() - 1; row >= 0; --row) {
    before_[row].resize(bounds[row] + 2);
    for (int length = 0; length <= bounds[row]; ++length) {
      const std::uint64_t below =
          row + 1 < rows() ? before_[row + 1][std::min(length, bounds[row + 1]) + 1] : 1;
      before_[row][length + 1] = before_[row][length] + below;
    }
  }
}

std::uint64_t Numbering::number(const Rows& position) const {
  std::uint64_t sum = 0;
  for (int row = 0; row < rows(); ++row) sum += weight(row, position[row]);
  return sum;
}

Rows Numbering::position(std::uint64_t number) const {
  Rows position;
  position.reserve(rows());
  for (const std::vector<std::uint64_t>& weights : before_) {
    const auto found = std::upper_bound(weights.begin(), weights.end(), number) - 1;
    position.push_back(static_cast<int>(found - weights.begin()));
    number -= *found;
  }
  return position;
}

bool any_child(const Rows& position, const std::function<bool(const Rows&)>& test) {
  Rows child;
  for (std::size_t row = 0; row < position.size(); ++row) {
    for (int kept = row == 0 ? 1 : 0; kept < position[row]; ++kept) {
      child = position;
      for (std::size_t i = row; i < child.size(); ++i) child[i] = std::min(child[i], kept);
      if (test(child)) return true;
    }
  }
  return false;
}

bool any_child(const Numbering& numbering, const Rows& position,
               const std::function<bool(std::uint64_t)>& test) {
  // By column: what the rows so far lose when they are cut there.
  std::vector<std::uint64_t> lost(position[0]);
  const std::uint64_t number = numbering.number(position);
  for (int row = numbering.rows() - 1; row >= 0; --row) {
    for (int kept = row == 0 ? 1 : 0; kept < position[row]; ++kept) {
      lost[kept] += numbering.weight(row, position[row]) - numbering.weight(row, kept);
      if (test(number - lost[kept])) return true;
    }
  }
  return false;
}

}  // namespace chomp::reference
