// Writing long lists of positions, fast enough to keep up with a disk.
#pragma once

#include <fmt/format.h>

#include <span>

#include "io/write/records.hpp"

namespace chomp::io {

/// TSV has the header r1, r2, ... and all the rows. JSON has an object for each position, and text
/// is the notation that commands read.
class PositionWriter {
 public:
  PositionWriter(Output output, int rows);

  /// `lengths` is padded with zeros to `rows`.
  void write(std::span<const int> lengths);
  /// Passes on what it has buffered. Call it last, too.
  void flush();

 private:
  Output output_;
  fmt::memory_buffer buffer_;
};

}  // namespace chomp::io
