// What the columns of a user's table mean, going by their names.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/cells.hpp"
#include "io/read/column_names.hpp"

namespace chomp::io {

struct Header {
  Cells names;
  std::vector<Role> roles;
  std::vector<std::size_t> rows;  ///< The columns with Role::Row, from the first row on.
  std::vector<std::optional<Field>> fields{};  ///< What each column can be compared with.
  std::vector<std::size_t> starts{};           ///< Where each name stands, in aligned text.
  char separator = '\t';

  /// Gives each name its role. `sample` is the first line of data, or empty.
  static Header of(Cells names, const Cells& sample);
  /// Nothing if the line is no header, but a title or data.
  static std::optional<Header> read(std::string_view line, std::string_view sample);

  [[nodiscard]] std::optional<std::size_t> find(Role role) const;
  [[nodiscard]] bool has(Role role) const { return find(role).has_value(); }
  [[nodiscard]] bool has(Field field) const { return std::ranges::count(fields, field) > 0; }
  /// How many there are up to the last one that is read.
  [[nodiscard]] std::size_t columns_read() const;
  /// Whether its lines are the turns of a game.
  [[nodiscard]] bool is_game() const {
    return std::ranges::count(names, "player") > 0 && names[0] == "turn";
  }
  /// Whether it says what each line is about.
  [[nodiscard]] bool is_clear() const;
  /// Whether a column has moves, an outcome or a value.
  [[nodiscard]] bool has_result() const;
  /// Whether its names are only 1, 2, 3 and so on, after a first column.
  [[nodiscard]] bool is_numbered() const;

  /// A cell for each column. Throws InputError if they cannot be told apart.
  [[nodiscard]] Cells arrange(std::string_view line) const;
};

/// "each position from the columns a, b, c".
std::string describe(const Header& header);

}  // namespace chomp::io
