// The data in a user's file. Every command that reads a file of positions or boards uses it.
//
// It drops only a line that clearly says nothing that could be false: an empty row, a rule of
// Markdown or LaTeX, a comment, a header, or a title above the data. Every other line becomes part
// of a record, which has a fault if it cannot be read.
#pragma once

#include <deque>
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

/// One line of data, one paragraph or one grid.
struct Record {
  std::size_t line = 0;
  std::string text;
  std::string fault{};                     ///< Why it cannot be read, if it cannot.
  std::shared_ptr<const Header> header{};  ///< Null if there is none.
  Cells cells{};                           ///< One for each column of the header.
  bool has_all_moves = false;              ///< Whether other lines cannot add to them.
  bool is_drawing = false;                 ///< It shows what another line has said.

  /// Empty if there is no such column.
  [[nodiscard]] std::string_view cell(Role role) const;
  /// The position or board, for parse_position(). With no header it is the whole text. Throws
  /// InputError if there is a fault.
  [[nodiscard]] std::string subject() const;
};

class Sheet {
 public:
  Sheet(LineReader& input, SheetOptions options);

  /// Nothing at the end. Throws InputError if it is unclear what the lines are about.
  std::optional<Record> next();

  /// The latest one, or null.
  [[nodiscard]] const std::shared_ptr<const Header>& header() const { return header_; }
  /// How many were skipped.
  [[nodiscard]] std::size_t titles() const { return skipped_titles_; }
  /// The first title or comment that speaks of N-positions, or 0.
  [[nodiscard]] std::size_t n_positions_line() const { return n_positions_line_; }
  /// Whether nothing but empty rows has come.
  [[nodiscard]] bool is_blank() const { return lines_ == 0; }
  /// Whether all that has come could be a grid.
  [[nodiscard]] bool suggests_grid() const { return grid_lines_ > 1 && other_data_ == 0; }

 private:
  std::optional<Record> next_grid();
  /// Adds to `line` the lines that its last cell takes in, unless they could be data.
  void join_quoted(Line& line);
  /// Decides what the line is, and adds its records to `ready_`.
  void account_for(Line line);
  bool takes_named_cells(const Line& line);
  /// Takes a line of a list of lists, as a program prints it.
  bool takes_list(const Line& line);
  /// Takes a header that stands between lines of data, as it does in joined tables.
  bool takes_as_header(const Line& line);
  [[nodiscard]] bool is_comment(const Line& line) const;
  [[nodiscard]] bool is_above_data(const Line& line) const;
  void keep_title(Line line);
  void skip_title(const Line& line);
  void note_words(const Line& line);
  /// Finds the header among the lines above `sample`, the first line of data.
  void begin_data(const std::string& sample);
  void use_header(const Line& line, Header header);
  Record record_of(Line line);

  LineReader& input_;
  SheetOptions options_;
  std::optional<ColumnChoice> choice_;
  std::deque<Record> ready_;
  std::vector<Line> titles_;     // Those that might still be the header.
  std::optional<Line> comment_;  // The last one above the data. It may be the header too.
  std::shared_ptr<const Header> header_;
  std::shared_ptr<const Header> named_header_;  // That of the last NamedCells.
  std::optional<Record> first_;                 // It may only count the others.
  bool in_data_ = false;
  int list_depth_ = 0;
  std::size_t lines_ = 0;
  std::size_t records_ = 0;
  std::size_t grid_lines_ = 0;
  std::size_t other_data_ = 0;
  std::size_t skipped_titles_ = 0;
  std::size_t n_positions_line_ = 0;
};

/// Passes each record to `position`. Throws InputError if the file has text, but no position.
void read_positions(LineReader& input, const SheetOptions& options,
                    const std::function<void(const Record&)>& position);

}  // namespace chomp::io
