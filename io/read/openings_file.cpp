#include "io/read/openings_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/tokenizer.hpp>

#include "chomp/error.hpp"
#include "io/read/lines.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

constexpr std::array<std::string_view, 4> kNames{"rows", "cols", "bite_row", "bite_col"};
constexpr std::size_t kMaxOpenings = 10'000'000;

struct Columns {
  char separator = '\t';
  std::array<std::size_t, 4> index{0, 1, 2, 3};
  std::size_t count = 4;
};

std::vector<std::string> split(const std::string& line, char separator) {
  const boost::escaped_list_separator<char> syntax("", std::string(1, separator), "\"");
  std::vector<std::string> cells;
  for (const std::string& cell : boost::tokenizer(line, syntax)) {
    if (separator != ' ' || !cell.empty()) cells.emplace_back(trim(cell));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::string letters_of(std::string_view name) {
  std::string letters = boost::to_lower_copy(std::string(name));
  std::erase_if(letters, [](char c) { return !is_letter(c); });
  return letters;
}

std::optional<Columns> as_header(const std::string& line) {
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    std::vector<std::string> cells = split(line, separator);
    std::transform(cells.begin(), cells.end(), cells.begin(), letters_of);
    Columns columns{separator, {}, cells.size()};
    std::size_t found = 0;
    for (std::size_t i = 0; i < kNames.size(); ++i) {
      const std::string name = letters_of(kNames[i]);
      if (std::count(cells.begin(), cells.end(), name) > 1) {
        throw InputError(fmt::format("the column {} appears twice", kNames[i]));
      }
      columns.index[i] = std::find(cells.begin(), cells.end(), name) - cells.begin();
      found += columns.index[i] < cells.size() ? 1 : 0;
    }
    if (found == kNames.size()) return columns;
    // Taking such a header for a title would read its columns by their place.
    if (found >= 2 && separator != ' ') {
      const auto absent = std::find(columns.index.begin(), columns.index.end(), cells.size());
      throw InputError(
          fmt::format("the header has no column {}", kNames[absent - columns.index.begin()]));
    }
  }
  return std::nullopt;
}

Columns columns_without_header(const std::string& line) {
  const std::size_t at = line.find_first_of("\t;,|");
  return {at == std::string::npos ? ' ' : line[at]};
}

int read_cell(const std::string& cell, std::string_view name) {
  try {
    const std::vector<int> numbers = parse_lengths(cell);
    if (numbers.size() == 1 && numbers[0] <= kMaxSide) return numbers[0];
  } catch (const Error&) {
    // The message below covers every cause.
  }
  throw InputError(
      fmt::format("{} must be a whole number up to {}, not '{}'", name, kMaxSide, excerpt(cell)));
}

ListedOpening read_row(Line line, const Columns& columns) {
  if (columns.count == kNames.size()) cut_comment(line);  // Further columns may hold any text.
  std::vector<std::string> cells = split(line.text, columns.separator);
  if (cells.size() > columns.count) {
    throw InputError(
        fmt::format("there are {} cells, but only {} columns are named; the header is "
                    "rows, cols, bite_row, bite_col",
                    cells.size(), columns.count));
  }
  cells.resize(columns.count);
  const auto cell = [&](std::size_t i) { return cells[columns.index[i]]; };
  const auto number = [&](std::size_t i) { return read_cell(cell(i), kNames[i]); };
  ListedOpening row{line.number, {number(0), number(1)}, std::nullopt};
  validate(row.board);
  if (!cell(2).empty() || !cell(3).empty()) row.bite = Bite{number(2), number(3)};
  return row;
}

}  // namespace

std::vector<ListedOpening> read_openings(LineReader& input,
                                         const std::function<void(const Line&)>& title) {
  std::vector<ListedOpening> rows;
  std::optional<Columns> columns;
  while (const auto line = input.next()) {
    try {
      line->require_whole();
      if (looks_like_title(line->text)) {
        // Joined tables repeat their header, and Markdown underlines it.
        if (const auto header = as_header(line->text)) {
          columns = header;
          continue;
        }
        if (line->text.find_first_not_of("|-: ") == std::string::npos) continue;
        if (!columns) {
          title(*line);
          continue;
        }
      }
      if (!columns) columns = columns_without_header(line->text);
      rows.push_back(read_row(*line, *columns));
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", line->number, error.what()));
    }
    if (rows.size() > kMaxOpenings) {
      throw LimitError(fmt::format("the table is past the limit of {} lines", kMaxOpenings));
    }
  }
  if (!columns)
    throw InputError("the file has no table with the columns rows, cols, bite_row, bite_col");
  return rows;
}

}  // namespace chomp::io
