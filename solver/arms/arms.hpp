// A position as two arms round a core. The arms are the first row and column, without the poison.
//
//     X a a a a a a      For each core and each length b of the column's arm, at most one length a
//     b c c              of the row's arm makes a P-position. It is the least that the core leaves
//     b c                room for, and that no bite in the core or the column leads to.
//     b
//
// So all cores within this one take a step together for each b. Their state is only the lengths
// that are taken, relative to b. Once all of that repeats, it does so for ever, and the steps up to
// the position's own b can be skipped. So a period is used only when it is proved.
#pragma once

#include <optional>
#include <vector>

#include "chomp/monitor.hpp"
#include "chomp/position.hpp"

namespace chomp::arms {

struct Cost {
  double likely_seconds = 0;
  double most_seconds = 0;  ///< If no state repeats.
  double bytes = 0;
};

/// For a position that is no hook.
Cost cost_of(const Position& position);

/// All its winning moves. Nothing if no state repeats within the steps that `seconds` stand for.
std::optional<std::vector<Bite>> winning_moves(const Position& position, double seconds,
                                               const Resources& resources);

}  // namespace chomp::arms
