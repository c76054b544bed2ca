// Copying boxes and shapes from another store.
#pragma once

#include "storage/store.hpp"

namespace chomp::storage {

/// Copies `shapes`, or else all that `from` holds, and holds them for the user. Throws LimitError
/// if `from` lacks one, or if they do not fit the disk, and StoreError if the stores disagree on a
/// value. In those cases it writes nothing.
std::vector<Copied> copy(const Store& from, Store& to, const std::vector<Shape>& shapes,
                         bool dry_run, const Resources& resources);

}  // namespace chomp::storage
