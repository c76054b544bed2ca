// What a store holds.
#pragma once

#include "storage/store.hpp"

namespace chomp::storage {

/// Throws StoreError if there is no store.
StoreInfo info(const Store& store);

}  // namespace chomp::storage
