// The parallel sieve. Workers solve segments as they become ready, while the calling thread
// feeds the task graph and writes finished segments to the table in rank order.
#pragma once

#include "chomp/solver/monitor.hpp"
#include "chomp/solver/sieve/tuning.hpp"
#include "chomp/solver/table.hpp"

namespace chomp {

/// Extends `table` from where it ends until it holds every position with rows up to `width`. If
/// `monitor` throws, the finished work is committed before the exception passes on.
void extend(WritableTable& table, int width, const Tuning& tuning, const Monitor& monitor = {});

}  // namespace chomp
