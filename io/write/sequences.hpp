// Writing numbers that go by board or by index, which a b-file can hold.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/board_grid.hpp"
#include "chomp/tables.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

class PeriodWriter {
 public:
  /// If there is only a third row, the first column is its length.
  PeriodWriter(Output output, bool only_third_row);

  void write(const Period& period);
  void finish() { records_.finish(); }

 private:
  Output output_;
  bool only_third_row_;
  std::string first_column_;
  RecordWriter records_;
};

/// A value for each board, or only for the squares. A b-file holds one sequence: the squares, or
/// else the boards with all the box's rows.
void write_grid(Output output, const BoardGrid<std::uint64_t>& grid, const std::string& column,
                bool squares);

/// Writes each line at once. A b-file has the P-positions.
class CellCountWriter {
 public:
  explicit CellCountWriter(Output output);

  void write(const CellCount& count);

 private:
  Output output_;
  RecordWriter records_;
};

void write_move_counts(Output output, const std::vector<MoveCount>& counts, bool by_cells);

/// With indices from 0.
void write_sequence(Output output, const std::vector<std::uint64_t>& terms);

}  // namespace chomp::io
