// Records that bring the names of their cells with them: JSON, and the paragraphs that chomp
// writes.
#pragma once

#include <vector>

#include "io/read/cells.hpp"
#include "io/read/lines.hpp"

namespace chomp::io {

struct NamedCells {
  std::size_t line = 0;
  Cells names{};
  Cells cells{};  ///< Positions and moves are written like "5,3,1" and "(4,9) (5,6)".
  bool has_all_moves = false;
  bool is_drawing = false;

  void add(std::string name, std::string_view cell) {
    names.push_back(std::move(name));
    cells.emplace_back(cell);
  }
};

/// The records that start with `first`, if it is a JSON object, an answer of `query`, the summary
/// of `solve` or the caption of a drawing. Otherwise none. It takes their other lines from `input`,
/// and throws InputError if they are malformed.
std::vector<NamedCells> read_named_cells(const Line& first, LineReader& input);

}  // namespace chomp::io
