// The columns that a user has chosen, like "a,b,c" or "2-4" or "2-". Numbers count from 1.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/read/cells.hpp"

namespace chomp::io {

class ColumnChoice {
 public:
  /// Throws InputError if it is malformed.
  explicit ColumnChoice(std::string_view text);

  /// Whether it has a name whose column is not known yet.
  [[nodiscard]] bool needs_header() const;
  /// Whether the line has all the names. It then takes their columns from it.
  bool takes_header(std::string_view line);
  /// False if columns are chosen by name, and the line has more cells than the header.
  [[nodiscard]] bool fits(std::string_view line) const;
  /// Whether the line has the chosen cells, and they are empty, as below the shorter of two blocks.
  [[nodiscard]] bool finds_empty_cells(std::string_view line) const;
  /// Whether the first column is not chosen, and those that are have data.
  [[nodiscard]] bool finds_number(std::string_view line) const;
  /// The chosen cells in the chosen order, with tabs between them. Throws InputError unless the
  /// line fits.
  [[nodiscard]] std::string pick(std::string_view line) const;

 private:
  struct Range {
    std::string name;  // Empty if numbers were given.
    std::size_t first = 0;
    std::size_t last = 0;
  };

  std::vector<Range> ranges_;
  // Those of the header, if there is one.
  char separator_ = 0;
  std::size_t columns_ = 0;
};

}  // namespace chomp::io
