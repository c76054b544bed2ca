// The names that researchers give to columns, each taken on its own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/read/listed.hpp"

namespace chomp::io {

enum class Role {
  // What a line is about.
  Row,       ///< One row of a position.
  Position,  ///< A whole position, or a board.
  Rows,      ///< With Cols, the size of a board.
  Cols,
  Key,    ///< A number of cells, or the lower rows of a period.
  Index,  ///< The n of a sequence.
  // What it says of that.
  BiteRow,
  BiteCol,
  Moves,
  Results,  ///< What the moves leave, with slashes between them.
  Outcome,
  Value,  ///< One that has a Field.
  // The others.
  Other,    ///< Certainly not a row, but perhaps a result.
  Ignored,  ///< Neither: a case number, a note.
  Unknown,
};

/// A name in lower case, and with nothing but its letters and digits.
std::string key_of(std::string_view name);

/// What a column of that name holds in any table, if it is a value.
std::optional<Field> field_of(std::string_view name);

/// Never Row, Key or Index, which only the other names can tell.
Role role_of(std::string_view name);

/// Whether it can only head the numbers of the lines, and would not start a title.
bool names_index(std::string_view name);

/// Where a name would stand in a series, such as r1, r2, r3 or a, b, c or first, second, third.
struct Place {
  std::string series;  ///< Empty if it belongs to none.
  int number = 0;

  /// Whether the name has the number in it.
  [[nodiscard]] bool is_numbered() const { return series.ends_with('#'); }
};
Place place_of(std::string_view name);

}  // namespace chomp::io
