#include "io/read/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <set>
#include <string>
#include <vector>

#include "chomp/error.hpp"
#include "io/read/cells.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

constexpr std::string_view kEaten = "0.*_-";

/// A character for each symbol, where it stands in the line.
std::string symbols_of(std::string line, std::size_t row) {
  for (const char* const piece : {"\u25a0", "\u2588"}) boost::replace_all(line, piece, "#");
  for (const char* const eaten : {"\u25a1", "\u00b7"}) boost::replace_all(line, eaten, ".");
  boost::replace_all(line, "\u00a0", " ");
  std::ranges::replace_if(line, boost::is_any_of("[]"), ' ');
  if (row == 1) boost::replace_first(line, "-1", " P");
  Cells cells = split_cells(line, kDelimiters);
  // A spreadsheet may have put the whole row into its first cell.
  if (cells.size() == 1)
    return line.find('"') == std::string::npos ? line.substr(0, line.find_first_of(kDelimiters))
                                               : cells.front();
  std::string symbols;
  for (std::string& cell : cells) {
    if (cell.ends_with(".0") || cell.ends_with(",0")) cell.resize(cell.size() - 2);
    if (cell.size() > 1) {
      throw InputError(fmt::format("row {} of the grid has '{}' in one cell", row, excerpt(cell)));
    }
    symbols += cell.empty() ? "." : cell;
  }
  return symbols;
}

/// Takes out the spaces that indent all rows, and those that set the columns apart.
void close_up(std::vector<std::string>& rows) {
  std::size_t left = std::string::npos;
  std::size_t pitch = std::string::npos;
  for (const std::string& row : rows) {
    std::size_t at = row.find_first_not_of(' ');
    left = std::min(left, at);
    for (std::size_t next = 0; at != std::string::npos; at = next) {
      next = row.find_first_not_of(' ', at + 1);
      if (next != std::string::npos) pitch = std::min(pitch, next - at);
    }
  }
  for (std::string& row : rows) {
    std::string closed;
    for (std::size_t at = left; at < row.size(); ++at) {
      if (row[at] == ' ') continue;
      closed.resize((at - left) / pitch, '.');
      closed += row[at];
    }
    row = closed;
  }
}

/// The poison is left out of `rows`.
void require_one_symbol(const std::vector<std::string>& rows) {
  char piece = 0;
  bool has_stars = false;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const char symbol : std::string_view(rows[row]).substr(row == 0 ? 1 : 0)) {
      has_stars = has_stars || symbol == '*';
      if (kEaten.find(symbol) != std::string_view::npos) continue;
      if (symbol != '1' && !is_letter(symbol) && symbol != '#') {
        throw InputError(
            fmt::format("row {} of the grid has a symbol that is not 1, # or a letter", row + 1));
      }
      if (piece != 0 && piece != symbol) {
        throw InputError(fmt::format(
            "row {} of the grid has '{}', but the pieces are '{}': write an eaten one as . or 0",
            row + 1, symbol, piece));
      }
      piece = symbol;
    }
  }
  if (rows.size() == 1 && is_digit(rows[0][0]) && rows[0][0] != '1') {
    throw InputError("this looks like the lengths of rows: leave out --notation grid");
  }
  if (has_stars && piece == 0) {
    throw InputError("* marks an eaten piece, and the grid has no others: write the pieces as #");
  }
}

/// With a slash between the rows of a nested list.
std::string with_slashes(std::string_view text) {
  std::string rows(text);
  for (const char* const between : {"],[", "], [", "] ["})
    boost::replace_all(rows, between, "]/ [");
  return rows;
}

}  // namespace

Position parse_grid(std::string_view text) {
  std::vector<std::string> rows;
  boost::split(rows, boost::trim_copy_if(with_slashes(text), boost::is_any_of("\r\n")),
               boost::is_any_of("\n/"));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = symbols_of(boost::erase_all_copy(rows[row], "\r"), row + 1);
  }
  close_up(rows);
  if (rows[0].empty() || kEaten.find(rows[0][0]) != std::string_view::npos) {
    throw InputError("row 1 of the grid must start with the poison, which is at the top left");
  }
  require_one_symbol(rows);

  std::vector<int> lengths;
  for (const std::string& row : rows) {
    const std::size_t length = std::min(row.find_first_of(kEaten), row.size());
    if (row.find_first_not_of(kEaten, length) != std::string::npos) {
      throw InputError(fmt::format("row {} of the grid has a gap", lengths.size() + 1));
    }
    if (!lengths.empty() && static_cast<int>(length) > lengths.back()) {
      throw InputError(fmt::format(
          "row {} of the grid is longer than the one above: the poison must be at the top left, "
          "and a blank line must part two grids",
          lengths.size() + 1));
    }
    lengths.push_back(static_cast<int>(length));
  }
  return Position(lengths);
}

bool is_whole_grid(std::string_view line) {
  return with_slashes(line).find('/') != std::string::npos;
}

bool is_caption(std::string_view line) {
  // A grid has at most a poison, a piece and, by mistake, a letter for what is eaten.
  constexpr std::size_t kMostLetters = 3;
  std::set<char> letters;
  for (const char c : line) {
    if (is_letter(c)) letters.insert(c);
  }
  return letters.size() > kMostLetters;
}

bool looks_like_grid(std::string_view line, bool is_first) {
  if (is_first && line.size() > 2 && is_digit(line[0]) && !is_digit(line[1])) line.remove_prefix(1);
  return line.find_first_not_of("01#XOPxo.*_- ,;\t\"[]") == std::string_view::npos;
}

}  // namespace chomp::io
