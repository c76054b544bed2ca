// Writing what is known of a box or a store.
#pragma once

#include "chomp/analysis/info.hpp"
#include "chomp/analysis/openings.hpp"
#include "chomp/io/records.hpp"
#include "chomp/solver/estimate.hpp"

namespace chomp::io {

/// Writes boards with their winning openings.
class OpeningWriter {
 public:
  explicit OpeningWriter(Output output);

  void write(Box board, const std::vector<Bite>& moves);
  void finish() { table_.finish(); }

 private:
  Output output_;
  RecordWriter table_;
};

void write_summary(Output output, Box box, Tally tally, double seconds, const Fields& further = {});
void write_estimate(Output output, Box box, const Estimate& cost);
/// The boards with at least `min_moves` openings.
void write_openings(Output output, const Openings& table, std::size_t min_moves);
/// A value for each board, or only for the squares. A b-file holds one sequence: the squares, or
/// else the boards with all the box's rows.
void write_grid(Output output, const BoardGrid<std::uint64_t>& grid, const std::string& column,
                bool squares);
void write_info(Output output, const StoreInfo& info);

/// To three significant digits.
double round_estimate(double value);

}  // namespace chomp::io
