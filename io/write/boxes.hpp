// Writing what is known of a whole shape.
#pragma once

#include "chomp/tables.hpp"
#include "chomp/units.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

// `further` is added to the fields.
void write_summary(Output output, const Summary& summary, double seconds,
                   const Fields& further = {});
void write_estimate(Output output, const Shape& shape, const Estimate& cost,
                    const Fields& further = {});

}  // namespace chomp::io
