// Writing Grundy values, third rows and sequences.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/analysis/three_rows.hpp"
#include "chomp/io/position_file.hpp"
#include "chomp/io/records.hpp"

namespace chomp::io {

/// One record for each input, in its order.
class GrundyWriter {
 public:
  explicit GrundyWriter(Output output);

  void write(const Position& position, int value);
  void write(const BadInput& input);
  void finish() { table_.finish(); }

 private:
  Output output_;
  RecordWriter table_;
};

class ThirdRowWriter {
 public:
  explicit ThirdRowWriter(Output output);

  void write(const ThirdRow& row);
  void finish() { table_.finish(); }

 private:
  Output output_;
  RecordWriter table_;
};

/// Element n holds the openings of 3xn.
void write_three_row_openings(Output output, const std::vector<std::vector<Bite>>& openings);

/// With indices from 0.
void write_sequence(Output output, const std::vector<std::uint64_t>& terms);

}  // namespace chomp::io
