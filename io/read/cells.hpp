// Cutting a line into cells, for every reader. The quoting is that of RFC 4180.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chomp::io {

using Cells = std::vector<std::string>;

/// Stands for two spaces or more, which separate the columns of aligned text.
inline constexpr char kAligned = '\v';
inline constexpr std::string_view kDelimiters = ",;\t|";

/// At any of `separators` that is not in a quoted cell. The cells are trimmed, and the empty ones
/// at the end are dropped. A quotation mark that does not enclose a whole cell is part of its text.
Cells split_cells(std::string_view line, std::string_view separators);

/// The same for a row of a table. What is in brackets stays in one cell, quoted or not.
Cells split_row(std::string_view line, char separator);

/// The separator that the row seems to use; a space if there is no other.
char separator_of(std::string_view line);

/// Whether the line ends in the middle of a quoted cell.
bool has_open_quote(std::string_view line);

/// How many more brackets it opens than it closes.
int open_brackets(std::string_view text);

/// A row of a Markdown or LaTeX table, with tabs between its cells. A line that is only a rule or a
/// command comes back empty, and any other as it is.
std::string without_markup(std::string line);

}  // namespace chomp::io
