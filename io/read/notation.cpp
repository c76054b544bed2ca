#include "io/read/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <string>

#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

constexpr std::string_view kSeparators = ",;+\t";

/// Plain ASCII for what word processors put in, and spaces for the quotes of CSV cells.
std::string normalize(std::string_view text) {
  std::string plain(text);
  boost::replace_all(plain, "\u00d7", "x");
  boost::replace_all(plain, "\u00a0", " ");
  std::replace(plain.begin(), plain.end(), 'X', 'x');
  if (std::count(plain.begin(), plain.end(), '"') % 2 != 0) {
    throw InputError("a quotation mark is not closed");
  }
  std::replace(plain.begin(), plain.end(), '"', ' ');
  return plain;
}

/// Without the spaces around it and the empty cells after it.
std::string_view strip_cells(std::string_view text) {
  return trim(text.substr(0, text.find_last_not_of(" \t,;") + 1));
}

std::string_view strip_brackets(std::string_view text) {
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (text.size() >= 2 && text.front() == pair[0] && text.back() == pair[1]) {
      return strip_cells(text.substr(1, text.size() - 2));
    }
  }
  return text;
}

void skip_spaces(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
}

bool take(std::string_view& text, std::string_view any_of) {
  skip_spaces(text);
  if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

int take_number(std::string_view& text) {
  skip_spaces(text);
  const std::string_view word = text.substr(0, text.find_first_of(" ,;+\t^x"));
  if (word.empty() && !text.starts_with('x')) {
    throw InputError("a number is missing beside a separator, or a cell is empty");
  }
  int value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (error == std::errc::result_out_of_range) {
    throw InputError(fmt::format("the number {} is too large", excerpt(word)));
  }
  // A column with empty cells is often saved as 10.0. But 1.000 may mean a thousand.
  const std::string_view rest(end, word.end());
  if (error != std::errc{} || !(rest.empty() || rest == ".0" || rest == ".00")) {
    throw InputError(
        fmt::format("'{}' is not a whole number", excerpt(word.empty() ? text : word)));
  }
  if (word.front() == '-') throw InputError(fmt::format("{} is negative", excerpt(word)));
  text.remove_prefix(word.size());
  return value;
}

bool is_board(std::string_view text) {
  const std::size_t times = text.find_first_not_of("0123456789- ");
  return times != 0 && times != std::string_view::npos && text[times] == 'x';
}

Box read_box(std::string_view text) {
  Box box;
  box.rows = take_number(text);
  take(text, "x");
  box.cols = take_number(text);
  if (!text.empty()) throw InputError(fmt::format("'{}' follows the board", excerpt(text)));
  validate(box);
  return box;
}

std::vector<int> read_rows(std::string_view text) {
  std::vector<int> rows;
  while (!text.empty()) {
    const int length = take_number(text);
    const int repeats = take(text, "^") ? take_number(text) : 1;
    if (repeats == 0) throw InputError(fmt::format("{}^0 has no rows", length));
    if (repeats > kMaxSide - std::ssize(rows)) {
      throw LimitError(fmt::format("the position is past the limit of {} rows", kMaxSide));
    }
    rows.insert(rows.end(), repeats, length);
    if (length > 0 && text.starts_with(",000") && (text.size() == 4 || !is_digit(text[4]))) {
      throw InputError(fmt::format("{},000 is ambiguous: leave out thousands separators", length));
    }
    if (take(text, kSeparators) && text.empty()) throw InputError("a number is missing after +");
  }
  return rows;
}

}  // namespace

Box parse_box(std::string_view text) {
  const std::string plain = normalize(text);
  const std::string_view board = strip_cells(plain);
  if (!is_board(board) || board.back() == 'x') {
    throw InputError(fmt::format("'{}' is not a board: write ROWSxCOLS, like 8x10", excerpt(text)));
  }
  return read_box(board);
}

Position parse_position(std::string_view text) {
  const std::string plain = normalize(text);
  const std::string_view rows = strip_brackets(strip_cells(plain));
  return is_board(rows) ? Position::rectangle(read_box(rows)) : Position(read_rows(rows));
}

bool names_board(std::string_view text) {
  return is_board(strip_brackets(strip_cells(normalize(text))));
}

Shape parse_shape(std::string_view text) {
  const std::string_view bare = trim(text);
  if (!bare.empty() && std::ranges::all_of(bare, is_digit)) {
    throw InputError(fmt::format(
        "'{0}' is not a board: write ROWSxCOLS, like {0}x{0} for a square or 1x{0} for a row",
        excerpt(bare)));
  }
  const std::string plain = normalize(text);
  const bool is_rows = plain.find('x') == std::string::npos && std::ranges::any_of(plain, is_digit);
  return is_rows ? Shape(parse_position(text))
                 : Shape(parse_box(strip_brackets(strip_cells(plain))));
}

std::optional<std::vector<int>> parse_open_position(std::string_view text) {
  if (text.find('?') == std::string_view::npos) return std::nullopt;
  const std::string plain = normalize(text);
  std::string_view rows = strip_brackets(strip_cells(plain));
  if (!take(rows, "?") || rows.find('?') != std::string_view::npos ||
      (!rows.empty() && is_digit(rows.front()))) {
    throw InputError("only the whole first row can be left open, as in ?,7,4,2");
  }
  take(rows, kSeparators);
  return read_rows(rows);
}

std::vector<int> parse_lengths(std::string_view text) {
  const std::string plain = normalize(text);
  return read_rows(strip_brackets(strip_cells(plain)));
}

}  // namespace chomp::io
