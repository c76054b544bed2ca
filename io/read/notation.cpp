#include "io/read/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <functional>
#include <string>
#include <utility>

#include "chomp/error.hpp"
#include "io/read/cells.hpp"
#include "io/read/grid.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

constexpr std::string_view kSeparators = ",;+\t";

/// Plain ASCII for what word processors and LaTeX have.
void untypeset(std::string& text) {
  constexpr std::pair<const char*, const char*> kSigns[] = {
      {"\u00d7", "x"},  {"\\times", "x"}, {"*", "x"},      {"X", "x"},      {"\u00a0", " "},
      {"\u2009", " "},  {"\u202f", " "},  {"\\,", " "},    {"\\ ", " "},    {"~", " "},
      {"$", " "},       {"\\left", ""},   {"\\right", ""}, {"\\{", "{"},    {"\\}", "}"},
      {"\u27e8", "<"},  {"\u27e9", ">"},  {"\u3008", "<"}, {"\u3009", ">"}, {"\\langle", "<"},
      {"\\rangle", ">"}};
  for (const auto& [sign, plain] : kSigns) boost::replace_all(text, sign, plain);

  // Each raised digit becomes the digit between two marks, and the marks between digits go.
  constexpr const char* kRaised[] = {"\u2070", "\u00b9", "\u00b2", "\u00b3", "\u2074",
                                     "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};
  for (int digit = 0; digit < 10; ++digit) {
    boost::replace_all(text, kRaised[digit], fmt::format("^{{{}\n}}", digit));
  }
  boost::erase_all(text, "\n}^{");
  boost::replace_all(text, "\n}", "}");
}

/// Without the spaces around it and the empty cells after it.
std::string_view strip_cells(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t,;") + 1);
  return text.substr(std::min(text.size(), text.find_first_not_of(' ')));
}

/// With no quotes and no final full stop. Tabs part cells that were quoted.
std::string normalize(std::string_view text) {
  std::string plain(text);
  if (plain.find_first_not_of("0123456789,; \t") != std::string::npos) untypeset(plain);
  if (has_open_quote(plain)) throw InputError("a quotation mark is not closed");
  if (plain.find('"') != std::string::npos) {
    plain = boost::join(split_row(plain, separator_of(plain)), "\t");
  }
  plain.erase(plain.find_last_not_of(" \t,;") + 1);
  if (plain.ends_with('.')) plain.pop_back();
  if (std::ranges::count(plain, '.') < 2 || plain.find_first_of(", +;\t") != std::string::npos) {
    return plain;
  }
  for (std::size_t dot = 0; (dot = plain.find(".0", dot)) != std::string::npos; dot += 2) {
    if (!is_digit(plain[dot + 2])) continue;
    throw InputError(
        fmt::format("'{}' could be a date, or have thousands separators", excerpt(text)));
  }
  if (plain.ends_with('.')) throw InputError("the position ends in dots: write out every row");
  std::ranges::replace(plain, '.', ',');
  return plain;
}

std::string_view strip_brackets(std::string_view text) {
  for (const std::string_view pair : {"()", "[]", "{}", "<>"}) {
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
  const std::string_view word = text.substr(0, text.find_first_of(" ,;+\t^x}"));
  if (word.empty() && !text.starts_with('x') && !text.starts_with('}')) {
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

int take_exponent(std::string_view& text) {
  const bool braced = take(text, "{");
  const int exponent = take_number(text);
  if (braced && !take(text, "}")) throw InputError("a brace is not closed");
  return exponent;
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

/// `is_one_list` demands that the same separator stands between all numbers.
std::vector<int> read_rows(std::string_view text, bool is_one_list = true) {
  std::vector<int> rows;
  char first_separator = 0;
  while (!text.empty()) {
    const int length = take_number(text);
    const int repeats = take(text, "^") ? take_exponent(text) : 1;
    if (repeats == 0) throw InputError(fmt::format("{}^0 has no rows", length));
    if (repeats > kMaxSide - std::ssize(rows)) {
      throw LimitError(fmt::format("the position is past the limit of {} rows", kMaxSide));
    }
    rows.insert(rows.end(), repeats, length);
    if (length > 0 && text.starts_with(",000") && (text.size() == 4 || !is_digit(text[4]))) {
      throw InputError(fmt::format("{},000 is ambiguous: leave out thousands separators", length));
    }
    skip_spaces(text);
    if (text.empty()) break;
    const char mark = text.front();
    const char separator = take(text, kSeparators) ? mark : ' ';
    if (text.empty()) throw InputError("a number is missing after +");
    if (first_separator == 0) first_separator = separator;
    if (is_one_list && separator != first_separator &&
        text.find_first_of("0123456789") == text.find_first_not_of(' ')) {
      throw InputError(
          "this is more than one list of numbers: use one separator, or in a file choose the "
          "position with --columns");
    }
  }
  return rows;
}

Position position_of(std::vector<int> lengths, Notation notation) {
  const std::string_view lines = notation == Notation::Rows ? "rows" : "columns";
  if (const auto grows = std::ranges::adjacent_find(lengths, std::less()); grows != lengths.end()) {
    const std::vector reversed(lengths.rbegin(), lengths.rend());
    throw InputError(fmt::format(
        "{} must not grow, but {} follows {}: write the longest first{}", lines, grows[1], grows[0],
        std::ranges::is_sorted(lengths) ? ", as in " + excerpt(to_string(Position(reversed)))
                                        : ""));
  }
  const Position position(std::move(lengths));
  return notation == Notation::Rows ? position : position.transposed();
}

}  // namespace

Notation parse_notation(std::string_view name) {
  return static_cast<Notation>(parse_choice(name, "the notation", kNotations));
}

Box parse_box(std::string_view text) {
  const std::string plain = normalize(text);
  const std::string_view board = strip_brackets(strip_cells(plain));
  if (!is_board(board) || board.back() == 'x') {
    throw InputError(fmt::format("'{}' is not a board: write ROWSxCOLS, like 8x10", excerpt(text)));
  }
  return read_box(board);
}

Position parse_position(std::string_view text, Notation notation) {
  if (notation == Notation::Grid) return parse_grid(text);
  const std::string plain = normalize(text);
  const std::string_view rows = strip_brackets(strip_cells(plain));
  return is_board(rows) ? Position::rectangle(read_box(rows))
                        : position_of(read_rows(rows), notation);
}

bool names_board(std::string_view text) {
  return is_board(strip_brackets(strip_cells(normalize(text))));
}

Shape parse_shape(std::string_view text, Notation notation) {
  if (notation == Notation::Grid) return parse_grid(text);
  const std::string_view bare = trim(text);
  if (!bare.empty() && std::ranges::all_of(bare, is_digit)) {
    throw InputError(fmt::format(
        "'{0}' is not a board: write ROWSxCOLS, like {0}x{0} for a square or 1x{0} for a row",
        excerpt(bare)));
  }
  const std::string plain = normalize(text);
  const bool is_rows = plain.find('x') == std::string::npos && std::ranges::any_of(plain, is_digit);
  return is_rows ? Shape(parse_position(text, notation)) : Shape(parse_box(text));
}

std::optional<Pattern> parse_pattern(std::string_view text) {
  if (text.find('?') == std::string_view::npos) return std::nullopt;
  const std::string plain = normalize(text);
  const std::string_view rows = strip_brackets(strip_cells(plain));
  const std::size_t mark = std::min(rows.find('?'), rows.size());
  const auto is_border = [&](std::size_t at) {
    return at >= rows.size() || rows[at] == ' ' ||
           kSeparators.find(rows[at]) != std::string_view::npos;
  };
  if (std::ranges::count(rows, '?') != 1 || !is_border(mark - 1) || !is_border(mark + 1)) {
    throw InputError("only one whole row can be left open, as in ?,7,4,2 or 11,7,?");
  }
  // With a length in its place, it is read as strictly as any position.
  const std::string before = std::string(rows.substr(0, mark)) + "1";
  const std::vector<int> all = read_rows(before + std::string(rows.substr(mark + 1)));
  const auto open = all.begin() + std::ssize(read_rows(before)) - 1;
  Pattern pattern{{all.begin(), open}, {open + 1, all.end()}};
  while (!pattern.below.empty() && pattern.below.back() == 0) pattern.below.pop_back();
  return pattern;
}

std::vector<int> parse_lengths(std::string_view text) {
  const std::string plain = normalize(text);
  return read_rows(strip_brackets(strip_cells(plain)), false);
}

std::vector<int> parse_lower_rows(std::string_view text) {
  const bool is_none = text.find('0') != std::string_view::npos &&
                       text.find_first_not_of("0, ") == std::string_view::npos;
  return is_none ? std::vector<int>{} : parse_position(text).rows();
}

int parse_side(std::string_view cell, std::string_view name) {
  try {
    // Where the comma is the decimal mark, 10.0 is 10,0.
    const bool has_decimals = cell.ends_with(",0") || cell.ends_with(",00");
    const std::vector<int> numbers =
        parse_lengths(cell.substr(0, has_decimals ? cell.rfind(',') : cell.size()));
    if (numbers.size() == 1 && numbers[0] <= kMaxSide) return numbers[0];
  } catch (const Error&) {
    // The message below covers every cause.
  }
  throw InputError(fmt::format("{} must be a whole number up to {}, not '{}'", excerpt(name),
                               kMaxSide, excerpt(cell)));
}

std::vector<Bite> parse_moves(std::string_view text) {
  std::string plain = boost::to_lower_copy(std::string(trim(text)));
  if (plain == "none" || plain == "-" || plain == "\u2013" || plain == "\u2014") return {};
  untypeset(plain);
  boost::replace_all(plain, " and ", " ");
  if (plain.ends_with('.')) plain.pop_back();
  std::vector<Bite> moves;
  for (const std::string& group : split_cells(plain, "()[]{}<>")) {
    Cells numbers = split_cells(group, " \t,;x");
    std::erase(numbers, "");
    if (numbers.size() % 2 != 0 || (numbers.size() > 2 && group != trim(plain))) {
      throw InputError(fmt::format("'{}' is not a list of moves, like (4,9) (5,6)", excerpt(text)));
    }
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
      moves.push_back(
          {parse_side(numbers[i], "a move's row"), parse_side(numbers[i + 1], "a move's column")});
    }
  }
  return moves;
}

std::optional<Outcome> parse_label(std::string_view text) {
  const std::string word = boost::to_lower_copy(std::string(trim(text)));
  for (const char* const label : {"p", "p-position", "l", "lose", "loses", "losing", "loss"}) {
    if (word == label) return Outcome::P;
  }
  for (const char* const label : {"n", "n-position", "w", "win", "wins", "winning"}) {
    if (word == label) return Outcome::N;
  }
  return std::nullopt;
}

}  // namespace chomp::io
