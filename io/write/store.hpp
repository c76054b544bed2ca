// Writing what a store holds, and what a drop or a copy has done to it or would do.
#pragma once

#include <vector>

#include "chomp/store.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

void write_info(Output output, const StoreInfo& info);
void write_dropped(Output output, const Dropped& dropped, bool dry_run);
void write_copied(Output output, const std::vector<Copied>& copies, bool dry_run);

}  // namespace chomp::io
