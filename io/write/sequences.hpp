// Writing numbers that go by board or by index, which a b-file can hold.
#pragma once

#include <cstdint>
#include <vector>

#include "io/write/records.hpp"
#include "solver/core/boards.hpp"
#include "surveys/three_rows.hpp"

namespace chomp::io {

class ThirdRowWriter {
 public:
  explicit ThirdRowWriter(Output output);

  void write(const ThirdRow& row);
  void finish() { records_.finish(); }

 private:
  Output output_;
  RecordWriter records_;
};

/// A value for each board, or only for the squares. A b-file holds one sequence: the squares, or
/// else the boards with all the box's rows.
void write_grid(Output output, const Boards<std::uint64_t>& grid, const std::string& column,
                bool squares);

/// With indices from 0.
void write_sequence(Output output, const std::vector<std::uint64_t>& terms);

}  // namespace chomp::io
