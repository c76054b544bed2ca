// Copying boxes and shapes from another store.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "solver/core/shape.hpp"

namespace chomp {

class Workspace;

struct Copied {
  Shape shape;              ///< As it is stored.
  bool complete = false;    ///< Otherwise the source has only begun it, and so has this store now.
  std::uint64_t bytes = 0;  ///< What is added. A dry run estimates it.
};

/// Copies `shapes`, or else all that the store at `from` holds, into the workspace's store, and
/// holds them there for the user. Throws LimitError if the source lacks one, or if they do not fit
/// the disk, and StoreError if the stores disagree on a value. In those cases it writes nothing.
std::vector<Copied> copy(Workspace& workspace, const std::filesystem::path& from,
                         std::vector<Shape> shapes, bool dry_run);

}  // namespace chomp
