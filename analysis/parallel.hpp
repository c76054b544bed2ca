// Running the pieces of an analysis on the caller's threads, with progress.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "chomp/solver/monitor.hpp"
#include "chomp/solver/ranks.hpp"

namespace chomp {

/// Calls `work` on pieces that tile `span`, from several threads at once. Each piece has at most
/// `grain` members. Exceptions, the monitor's too, cancel the rest and pass on.
void parallel_spans(Span span, Rank grain, const Resources& resources, std::string_view activity,
                    const std::function<void(Span)>& work);

/// A grain for scanning a table: some tens of milliseconds.
inline constexpr Rank kScanGrain = Rank{1} << 28U;

}  // namespace chomp
