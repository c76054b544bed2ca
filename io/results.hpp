// Writing what is known of a box or a store.
#pragma once

#include "chomp/analysis/info.hpp"
#include "chomp/analysis/openings.hpp"
#include "chomp/io/output.hpp"
#include "chomp/solver/estimate.hpp"

namespace chomp::io {

void write_summary(Output output, Box box, Tally tally, double seconds);
void write_estimate(Output output, Box box, const Estimate& cost);
/// The boards with at least `min_moves` openings.
void write_openings(Output output, const Openings& table, std::size_t min_moves);
void write_info(Output output, const StoreInfo& info);

/// To three significant digits.
double round_estimate(double value);

}  // namespace chomp::io
