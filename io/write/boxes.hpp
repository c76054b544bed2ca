// Writing what is known of a whole box or store.
#pragma once

#include "io/write/records.hpp"
#include "solver/core/units.hpp"
#include "surveys/info.hpp"

namespace chomp::io {

void write_summary(Output output, Box box, Tally tally, double seconds, const Fields& further = {});
void write_estimate(Output output, Box box, const Cost& cost);
void write_info(Output output, const StoreInfo& info);

}  // namespace chomp::io
