// The data in a user's file, without all that stands around it: titles, comments, empty rows and
// the markup of Markdown and LaTeX. Every command that reads a file of positions or boards uses it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/read/column_choice.hpp"
#include "io/read/header.hpp"
#include "io/read/lines.hpp"
#include "io/read/notation.hpp"

namespace chomp::io {

struct SheetOptions {
  Notation notation = Notation::Rows;
  std::string columns{};  ///< See ColumnChoice. Empty lets the header decide.
  /// Takes remarks for the user.
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

/// One line of data, or one grid.
struct Record {
  std::size_t line = 0;
  std::string text;
  std::string fault{};                     ///< Why it cannot be read, if it cannot.
  std::shared_ptr<const Header> header{};  ///< Null if there is none.
  Cells cells{};                           ///< One for each column of the header.

  /// Empty if there is no such column.
  [[nodiscard]] std::string_view cell(Role role) const;
  /// The position or board, for parse_position(). With no header it is the whole text. Throws
  /// InputError if there is a fault.
  [[nodiscard]] std::string subject() const;
};

class Sheet {
 public:
  Sheet(LineReader& input, SheetOptions options);

  /// Nothing at the end. Throws InputError if the header leaves it unclear what the lines are
  /// about.
  std::optional<Record> next();

  /// The latest one, or null.
  [[nodiscard]] const std::shared_ptr<const Header>& header() const { return header_; }
  /// The last one that was skipped.
  [[nodiscard]] const std::string& title() const { return title_; }
  /// Whether nothing but empty rows has come.
  [[nodiscard]] bool is_blank() const { return lines_ == 0; }
  /// Whether all that has come could be a grid.
  [[nodiscard]] bool suggests_grid() const { return grid_lines_ > 1 && other_data_ == 0; }

 private:
  std::optional<Record> next_grid();
  std::optional<Line> next_line();
  [[nodiscard]] bool is_comment(const Line& line) const;
  [[nodiscard]] bool is_above_data(const Line& line) const;
  /// Finds the header among the lines above `sample`, the first line of data.
  void begin_data(const std::string& sample);
  /// Takes a header that stands between lines of data, as it does in joined tables.
  bool takes_as_header(const Line& line);
  void use_header(const Line& line, Header header);
  void skip_title(const Line& line);
  Record record_of(Line line);

  LineReader& input_;
  SheetOptions options_;
  std::optional<ColumnChoice> choice_;
  std::vector<Line> titles_;     // Those that might still be the header.
  std::optional<Line> comment_;  // The last one above the data. It may be the header too.
  std::shared_ptr<const Header> header_;
  std::string title_;
  bool in_data_ = false;
  bool in_drawing_ = false;
  std::size_t lines_ = 0;
  std::size_t grid_lines_ = 0;
  std::size_t other_data_ = 0;
};

/// Whether a line above the first position is a title or a header, and not a mistyped position.
bool looks_like_title(std::string_view line);

/// Passes each record to `position`. Throws InputError if the file has text, but no position.
void read_positions(LineReader& input, const SheetOptions& options,
                    const std::function<void(const Record&)>& position);

}  // namespace chomp::io
