#pragma once

#include <cstdint>
#include <string_view>

#pragma GCC visibility push(default)
namespace chomp {

/// What a box is solved on. Every device gives the same answers and writes the same store.
struct Device {
  enum class Kind {
    Auto,  ///< The GPU where that is expected to be quicker, and otherwise the CPU.
    Cpu,
    Gpu,  ///< A solve throws LimitError, with the cause, if the GPU cannot be used.
  };

  Kind kind = Kind::Auto;
  int number = 0;            ///< Which GPU, counted from 0.
  std::uint64_t memory = 0;  ///< The most bytes to take of its memory. 0: what is free.

  /// Reads "auto", "cpu", "gpu" or "gpu:N", in any letter case. Throws InputError otherwise.
  static Device parse(std::string_view name);
};

}  // namespace chomp
#pragma GCC visibility pop
