// Quantities as people read them, for messages.
#pragma once

#include <cstdint>
#include <string>

#include "chomp/cost.hpp"

namespace chomp {

std::string format_count(std::uint64_t count);    ///< "107,342,199"
std::string format_bytes(double bytes);           ///< "117 MiB"
std::string format_seconds(double seconds);       ///< "2.5 s", "14 min"
std::string format_digest(std::uint64_t digest);  ///< 16 hexadecimal digits

/// An estimate, with what it needs of a GPU.
struct Cost : Estimate {
  std::string gpu{};     ///< Its name. Empty for a solve on the CPU.
  double gpu_bytes = 0;  ///< Of its memory.
  double gpu_bytes_allowed = 0;
};

/// "about 2.5 s, 610 MiB of memory and 117 MiB of disk"
std::string format_cost(const Estimate& estimate);
/// The same, followed by the GPU's share if there is one.
std::string format_cost(const Cost& cost);

}  // namespace chomp
