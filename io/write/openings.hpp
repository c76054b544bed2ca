// Writing boards with their winning openings.
#pragma once

#include "chomp/board_grid.hpp"
#include "io/write/records.hpp"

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
void write_atlas(Output output, const Atlas& atlas);

}  // namespace chomp::io
