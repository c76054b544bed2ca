// What a solve will cost, from formulas fitted to measured runs (docs/benchmarks.md). They take
// real numbers, so that they can also say why a box is out of reach.
#pragma once

#include "chomp/solver/cost.hpp"
#include "chomp/solver/layout.hpp"
#include "chomp/solver/monitor.hpp"

namespace chomp {

struct Tuning;

/// size(rows, cols), or infinity.
double approximate_size(Box box);

/// Positions per P-position.
double estimate_rarity(Box box);

/// CPU seconds to solve the ranks below `end` among positions of `rows` rows. It rises with `end`.
double estimate_work(int rows, Rank end, const Tuning& tuning);

/// The progress of a run that has solved `done` so far, and goes on to the end of the ranker's box.
Progress solve_progress(const Ranker& ranker, Span done, const Tuning& tuning);

/// The cost of extending a table that ends at `solved` to all of `box`. With several shards it is
/// the cost to the node of each.
Estimate estimate_solve(Box box, Rank solved, int threads, std::uint64_t memory,
                        Layout layout = {});

}  // namespace chomp
