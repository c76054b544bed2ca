// What a solve is expected to cost, and whether it can run.
#pragma once

#include <optional>
#include <string>

#pragma GCC visibility push(default)
namespace chomp {

struct Estimate {
  double positions = 0;    ///< Left to solve.
  double p_positions = 0;  ///< Among those.
  double seconds = 0;
  double memory_bytes = 0;
  double disk_bytes = 0;
  std::string gpu{};     ///< Its name. Empty for a solve on the CPU.
  double gpu_bytes = 0;  ///< Of its memory.
  double gpu_bytes_allowed = 0;
};

/// The dry run of a solve.
struct Plan {
  Estimate cost;                          ///< All zero if the store has the shape.
  std::optional<std::string> obstacle{};  ///< Why the solve would be refused.
};

}  // namespace chomp
#pragma GCC visibility pop
