// Writing what is known of a whole shape or store.
#pragma once

#include "io/write/records.hpp"
#include "solver/core/units.hpp"
#include "surveys/info.hpp"

namespace chomp::io {

// `further` is added to the fields.
void write_summary(Output output, const Shape& shape, Tally tally, double seconds,
                   const Fields& further = {});
void write_estimate(Output output, const Shape& shape, const Cost& cost,
                    const Fields& further = {});
void write_info(Output output, const StoreInfo& info);

}  // namespace chomp::io
