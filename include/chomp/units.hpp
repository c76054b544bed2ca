// Quantities as people read them.
#pragma once

#include <cstdint>
#include <string>

#include "chomp/cost.hpp"

#pragma GCC visibility push(default)
namespace chomp {

std::string format_count(std::uint64_t count);    ///< "107,342,199"
std::string format_bytes(double bytes);           ///< "117 MiB"
std::string format_seconds(double seconds);       ///< "2.5 s", "14 min"
std::string format_digest(std::uint64_t digest);  ///< 16 hexadecimal digits
/// "about 2.5 s, 610 MiB of memory and 117 MiB of disk", and then the share of a GPU.
std::string format_cost(const Estimate& cost);

}  // namespace chomp
#pragma GCC visibility pop
