#pragma once

namespace chomp {

/// What a solve is expected to cost.
struct Estimate {
  double positions = 0;    ///< Left to solve.
  double p_positions = 0;  ///< Among those.
  double seconds = 0;
  double memory_bytes = 0;
  double disk_bytes = 0;
};

}  // namespace chomp
