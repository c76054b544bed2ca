// Writing boards with their winning openings.
#pragma once

#include "io/write/records.hpp"
#include "surveys/openings.hpp"

namespace chomp::io {

/// Writes one board after the other. The LaTeX needs no package, and a long table comes as several,
/// so that the page can break between them.
class OpeningWriter {
 public:
  /// Text waits for finish(), unless the width of its first column is given.
  explicit OpeningWriter(Output output, std::size_t board_width = 0);

  void write(Box board, const std::vector<Bite>& moves);
  void finish();

 private:
  Output output_;
  RecordWriter records_;
  int lines_ = 0;
};

/// The boards with at least `min_moves` openings.
void write_openings(Output output, const Openings& openings, std::size_t min_moves);
/// Element n holds the openings of 3xn.
void write_three_row_openings(Output output, const std::vector<std::vector<Bite>>& openings);

}  // namespace chomp::io
