// Writing long lists of positions, fast enough to keep up with a disk.
#pragma once

#include "chomp/analysis/export.hpp"
#include "chomp/io/output.hpp"

namespace chomp::io {

/// TSV has the header r1, r2, ... and pads each position with zeros to `rows`. JSON has an object
/// for each position, and text is the notation that commands read.
void write_positions(Output output, int rows, PositionStream positions);

}  // namespace chomp::io
