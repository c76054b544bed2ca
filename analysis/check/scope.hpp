#pragma once

#include <string>

#include "chomp/solver/table.hpp"

namespace chomp {

/// The box that a table holds, such as "10x42", or "10x41 and part of 10x42".
inline std::string scope_of(const Table& table) {
  const Box whole{table.rows(), widest_within(table.rows(), table.solved())};
  if (box_size(whole) == table.solved()) return to_string(whole);
  return to_string(whole) + " and part of " + to_string(Box{whole.rows, whole.cols + 1});
}

}  // namespace chomp
