// Giving up a hold of the store, and freeing what no other needs.
#pragma once

#include "storage/store.hpp"

namespace chomp::storage {

/// Throws InputError if the store has no such hold.
Dropped drop(Store& store, const Shape& shape, const DropOptions& options,
             const Resources& resources);

}  // namespace chomp::storage
