// Reading a table of any kind, line by line.
#pragma once

#include <vector>

#include "io/read/table_form.hpp"

namespace chomp::io {

/// Every member throws InputError, naming the line, if one cannot be read.
class Listing {
 public:
  /// Reads as far as it needs to tell the kind. Throws InputError if there is no table.
  Listing(LineReader& input, const SheetOptions& options, const TableHints& hints);

  [[nodiscard]] TableKind kind() const { return form_.kind; }
  /// How it has understood the file.
  [[nodiscard]] const std::string& description() const { return description_; }
  // Both are of the lines so far.
  [[nodiscard]] const Cells& unchecked_columns() const { return unchecked_columns_; }
  [[nodiscard]] std::size_t titles() const { return sheet_.titles(); }
  /// Throws InputError if there is only a header.
  void require_lines() const;

  /// Nothing at the end. Throws LimitError past the limit on a table of openings.
  std::optional<Listed> next();

 private:
  void read(const Record& record);
  void read_cells(const Record& record);
  void read_text(const Record& record);
  void read_matrix_row(const Record& record);
  [[nodiscard]] Subject subject_of(std::string_view text) const;
  [[nodiscard]] Subject subject_of(const Record& record) const;
  void note_unchecked(const std::string& column);
  void add(Listed listed);

  Sheet sheet_;
  Notation notation_;
  TableHints hints_;
  std::shared_ptr<const Header> header_;  // That of the last line.
  TableForm form_;
  std::string description_;
  Cells unchecked_columns_;
  std::vector<Listed> ready_;
  std::size_t taken_ = 0;  // Of those.
  std::size_t lines_ = 0;
};

}  // namespace chomp::io
