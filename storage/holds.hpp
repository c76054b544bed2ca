// Keeping the holds in order, as the tables under them grow and shrink.
#pragma once

#include "storage/store_writer.hpp"

namespace chomp::storage {

/// The guests that alone keep a part of a table which is much larger than they are, widest first.
std::vector<Hold> costly_guests(const Manifest& manifest);

/// Moves those into tables of their own, as far as there is room.
void move_guests_out(StoreWriter& writer, const Resources& resources);

/// Counts the shape of `view`, which the store covers, and holds it where it lies.
void hold_covered(StoreWriter& writer, const View& view, Holder holder, const Resources& resources);

/// Counts the holds that were begun and left, and that some table covers by now.
void complete_covered_holds(StoreWriter& writer, const Resources& resources);

}  // namespace chomp::storage
