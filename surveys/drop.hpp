// Freeing a table of the store, or cutting it back.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/shape.hpp"

namespace chomp {

class Workspace;

struct Dropped {
  std::vector<Shape> shapes;  ///< Those that are no longer listed, as they were stored.
  std::optional<Shape> kept;  ///< The widest that is left in their table.
  std::uint64_t bytes = 0;    ///< What is freed. A dry run estimates it.
};

/// Cuts the table of `shape` back to the next narrower one that is listed, or frees it if there is
/// none. Given `cols`, it cuts the table back to that width, and 0 frees it.
///
/// Throws InputError if the store does not list `shape`, or if it lists a wider one in that table
/// and no width is given.
Dropped drop(Workspace& workspace, const Shape& shape, std::optional<int> cols, bool dry_run);

}  // namespace chomp
