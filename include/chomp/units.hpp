// Quantities and names as people read them.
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
/// One word of a command for a POSIX shell, in quotes if it needs them.
std::string shell_word(const std::string& word);

}  // namespace chomp
#pragma GCC visibility pop
