// Writing lines of perfect play and strategies. Nothing is written if the start has no answer.
#pragma once

#include "chomp/analysis/query.hpp"
#include "chomp/io/output.hpp"

namespace chomp::io {

/// A record for each turn. In the last, the poison is left and there is no move.
void write_line(Output output, Oracle& oracle, const Position& start);

/// A record for each move from a P-position; in TSV, for each winning reply to it.
void write_strategy(Output output, Oracle& oracle, const Position& start);

}  // namespace chomp::io
