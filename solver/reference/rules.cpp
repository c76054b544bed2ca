#include "solver/reference/rules.hpp"

#include <algorithm>

namespace chomp::reference {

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

}  // namespace chomp::reference
