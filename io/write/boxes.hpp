// Writing what is known of a whole shape.
#pragma once

#include "io/write/records.hpp"
#include "solver/core/shape.hpp"
#include "solver/core/units.hpp"
#include "solver/table/digest.hpp"

namespace chomp::io {

// `further` is added to the fields.
void write_summary(Output output, const Shape& shape, Tally tally, double seconds,
                   const Fields& further = {});
void write_estimate(Output output, const Shape& shape, const Cost& cost,
                    const Fields& further = {});

}  // namespace chomp::io
