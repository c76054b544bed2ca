#pragma once

#include <functional>

namespace chomp::grundy {

/// Runs passes 0, 1, ... through the same stages, for as long as wanted(pass), on up to `in_flight`
/// threads. work(pass, stage) follows both that pass's stage before and the previous pass's same
/// stage, and a pass starts only when pass - in_flight has ended. report(pass) is called now and
/// then on the caller's thread.
void run_wavefront(int in_flight, int stages, const std::function<bool(int)>& wanted,
                   const std::function<void(int, int)>& work,
                   const std::function<void(int)>& report);

}  // namespace chomp::grundy
