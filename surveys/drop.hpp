// Giving up a hold of the store, and freeing what no other needs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/shape.hpp"

namespace chomp {

class Workspace;

struct Dropped {
  std::vector<Shape> shapes;  ///< Those that are no longer held, as they were stored.
  std::optional<Shape> kept;  ///< The widest that is still held and differs only in its width.
  std::vector<Shape> guests;  ///< Others that lay in the same table. They stay.
  std::uint64_t bytes = 0;    ///< What is freed. A dry run estimates it.
  bool lacks_room = false;    ///< Whether some space can be freed only once the disk has room.
};

/// Releases the hold on `shape`. Given `cols`, it releases all that differ from `shape` only in
/// their width and are wider than that, and holds that width in their place, unless it is 0.
///
/// Throws InputError if the store has no such hold.
Dropped drop(Workspace& workspace, const Shape& shape, std::optional<int> cols, bool dry_run);

}  // namespace chomp
