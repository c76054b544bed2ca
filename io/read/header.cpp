#include "io/read/header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

bool is_result(Role role) {
  return role >= Role::BiteRow && role <= Role::Value;
}

/// The columns of the one series of names, in its order. None if there are several.
std::vector<std::size_t> find_rows(const Header& header) {
  std::map<std::string, std::multimap<int, std::size_t>> series;
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    const Place place = place_of(header.names[i]);
    if (header.roles[i] == Role::Unknown && !place.series.empty()) {
      series[place.series].emplace(place.number, i);
    }
  }
  std::vector<std::vector<std::size_t>> runs;
  for (const auto& [name, members] : series) {
    for (int last = -2; const auto& [number, column] : members) {
      const bool follows = number == last + 1 || (name == "ordinals" && last >= 0 && number > last);
      if (!follows) runs.emplace_back();
      runs.back().push_back(column);
      last = number;
    }
  }
  std::erase_if(runs, [&](const std::vector<std::size_t>& run) {
    const std::string first = key_of(header.names[run.front()]);
    const Place place = place_of(first);
    // The letters m, n name a board and i, j a cell. A series must have its first row.
    if (place.series == "letters") return run.size() == 1 || first == "m" || first == "i";
    return (run.size() == 1 && first != "r1") || place.number > (place.is_numbered() ? 1 : 0);
  });
  return runs.size() == 1 ? runs.front() : std::vector<std::size_t>{};
}

void replace_role(Header& header, Role role, Role with) {
  std::ranges::replace(header.roles, role, with);
}

/// Gives a role, or a field, to the columns with one of those names, if nothing else is read there.
bool name_as(Header& header, std::string_view keys, Role role, std::optional<Field> field = {}) {
  bool found = false;
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    if (header.roles[i] < Role::Other || !is_among(key_of(header.names[i]), keys)) continue;
    header.roles[i] = role;
    header.fields[i] = field;
    found = true;
  }
  return found;
}

/// Takes a table of periods, or of counts by the number of cells.
bool settle_key(Header& header) {
  const auto has_name = [&](std::string_view key) {
    return std::ranges::count(header.names, key, key_of) > 0;
  };
  if (header.has(Role::Rows) || !header.rows.empty() || has_name("position") || has_name("board") ||
      has_name("shape")) {
    return false;
  }
  if (has_name("period") && name_as(header, "lowerrows thirdrow r c", Role::Key)) {
    for (const Field field : {Field::Period, Field::Start, Field::End, Field::Excesses}) {
      name_as(header, to_string(field), Role::Value, field);
    }
  } else if (header.has(Field::PPositions) && name_as(header, "cells", Role::Key)) {
    replace_role(header, Role::Position, Role::Other);
    name_as(header, "positions", Role::Value, Field::Positions);
  }
  return header.has(Role::Key);
}

/// A line that has both a position and the size of a board is about the position. But one that
/// follows a move is its result, and "positions" is their number.
void settle_beside_board(Header& header) {
  bool follows_move = false;
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    Role& role = header.roles[i];
    const std::string key = key_of(header.names[i]);
    follows_move |= role == Role::Moves || role == Role::BiteRow;
    const bool names_the_board = is_among(key, "board boards boardsize rectangle positions");
    if (role == Role::Position && (names_the_board || (follows_move && key != "shape"))) {
      role = Role::Ignored;
    }
  }
  name_as(header, "positions", Role::Ignored, Field::Positions);
  const auto position = header.find(Role::Position);
  if (!position) return;
  if (key_of(header.names[*position]) == "shape") {
    header.fields[*header.find(Role::Rows)] = Field::Rows;
    header.fields[*header.find(Role::Cols)] = Field::Cols;
  } else {
    // They may be those of any board around it.
    for (const Role size : {Role::Rows, Role::Cols}) replace_role(header, size, Role::Ignored);
  }
}

/// Leaves one way of saying what a line is about, as far as the names allow.
void settle_subject(Header& header) {
  const bool has_board = header.has(Role::Rows) && header.has(Role::Cols);
  if (!header.rows.empty()) {
    // Beside a board, x and y are as likely to be a move.
    const bool is_numbered = place_of(header.names[header.rows[0]]).is_numbered();
    if (has_board && (header.rows.size() < 2 || !is_numbered)) return;
    for (const std::size_t column : header.rows) header.roles[column] = Role::Row;
    for (const Role size : {Role::Rows, Role::Cols}) replace_role(header, size, Role::Ignored);
    if (!header.has(Role::BiteCol)) replace_role(header, Role::BiteRow, Role::Ignored);
    name_as(header, "n i", Role::Ignored);
  } else if (has_board) {
    settle_beside_board(header);
  } else if (!header.has(Role::Position) && !header.has(Role::BiteRow) && header.has(Role::Rows)) {
    replace_role(header, Role::Rows, Role::Position);
  } else if (!header.has(Role::Position) &&
             (header.has_result() || header.has(Role::Other) ||
              (header.names.size() == 2 && header.names[0] == "n"))) {
    const bool has_rows = name_as(header, "m", Role::Rows) || name_as(header, "k", Role::Rows);
    name_as(header, "n", has_rows ? Role::Cols : Role::Index);
  }
}

bool may_name_row(std::string_view name) {
  return !place_of(name).series.empty() || key_of(name).find("row") != std::string::npos;
}

/// A title speaks of "positions", and a header of "position".
bool has_plural(const Header& header) {
  const auto column = header.find(Role::Position);
  return column && key_of(header.names[*column]).ends_with('s');
}

/// Text in the first line shows that a column is no row, and P or N that it is the outcome.
void learn_from(Header& header, const Cells& sample) {
  const bool rows_are_sure = header.rows.empty()
                                 ? header.is_clear()
                                 : place_of(header.names[header.rows[0]]).is_numbered();
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    Role& role = header.roles[i];
    const std::string cell = i < sample.size() ? sample[i] : "";
    // Before the position, a lone number cannot be the start of a move.
    if (role == Role::Moves && i < header.find(Role::Position) && !has_plural(header) &&
        !cell.empty() && std::ranges::all_of(cell, is_digit)) {
      role = Role::Value, header.fields[i] = Field::MoveCount;
    }
    if (role != Role::Unknown && role != Role::Other) continue;
    if (parse_label(cell) && !header.has(Role::Outcome)) {
      role = Role::Outcome;
    } else if (key_of(header.names[i]) == "count" && header.rows.empty() && !header.has_result()) {
      role = Role::Value, header.fields[i] = Field::PPositions;
    } else if ((rows_are_sure && (header.rows.empty() || !may_name_row(header.names[i]))) ||
               (std::ranges::any_of(cell, is_letter) && !is_missing_value(cell))) {
      role = Role::Other;
    }
  }
}

std::size_t count_known(const Header& header) {
  std::size_t known = 0;
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    const Role role = header.roles[i];
    const bool by_name =
        role <= Role::Index || header.fields[i] || role_of(header.names[i]) != Role::Unknown;
    known += by_name && !header.names[i].empty() ? 1 : 0;
  }
  return known;
}

/// Tells a header from a title that happens to have separators in it.
bool is_convincing(const Header& header, std::string_view line, const Cells& sample) {
  const std::size_t known = count_known(header);
  const std::size_t columns = header.names.size();
  if (header.names.back().starts_with("..") || header.names.back() == "\u2026") return false;
  if (header.rows.size() > 1 || (header.has(Role::Rows) && header.has(Role::Cols))) return true;
  if (!sample.empty() && sample.size() < 2 && header.separator != '\t') return false;
  if (header.separator == ' ') {
    // Almost any two words of a title could be names.
    const auto is_letter_name = [](const std::string& name) { return name.size() == 1; };
    const auto says_more = [](Role role) { return role >= Role::Index && role <= Role::Other; };
    if (sample.size() == columns && std::ranges::all_of(header.names, is_letter_name)) return true;
    if (names_index(header.names.front())) return known == columns || sample.size() == columns;
    return known == columns && header.is_clear() &&
           std::ranges::any_of(header.roles, has_plural(header) ? is_result : +says_more);
  }
  const bool is_prose = line.find(", ") != std::string_view::npos || header.separator == kAligned;
  if (known > (is_prose && has_plural(header) ? 1U : 0U)) return true;
  return !is_prose && !sample.empty() && sample.size() <= columns &&
         std::ranges::none_of(header.names, [](const std::string& name) {
           return !name.empty() && is_digit(name[0]);
         });
}

/// Where aligned text has empty cells, each other one belongs to the name above its end.
Cells by_place(const Header& header, std::string_view line, const Cells& filled) {
  Cells cells(header.names.size());
  for (std::size_t end = 0; const std::string& cell : filled) {
    end = line.find(cell, end) + cell.size();
    const auto after = std::lower_bound(header.starts.begin() + 1, header.starts.end(), end);
    std::string& own = cells[after - header.starts.begin() - 1];
    own += own.empty() ? cell : ' ' + cell;
  }
  return cells;
}

/// A line with one cell may use another separator than its header.
Cells split_like(const Header& header, std::string_view line) {
  Cells cells = split_row(line, header.separator);
  if (header.separator == kAligned && cells.size() < header.names.size()) {
    if (header.has(Field::Period)) return by_place(header, line, cells);
    cells = split_row(line, ' ');
  }
  const bool is_whole = cells.size() != 1 || header.has(Role::Position);
  return is_whole ? cells : split_row(line, separator_of(line));
}

/// Puts the cells of a position or of moves together again, if they were written with no quotes.
void join_surplus(const Header& header, Cells& cells) {
  const auto position = header.find(Role::Position);
  const bool is_board = position && names_board(cells[*position]);
  const auto column = position && !is_board ? position : header.find(Role::Moves);
  const std::size_t surplus = cells.size() - header.names.size();
  bool is_sure = column.has_value();
  for (std::size_t i = column.value_or(0) + 1; is_sure && i < header.names.size(); ++i) {
    // A number could be the last row, with this column left out.
    is_sure = header.roles[i] == Role::Value || header.roles[i] == Role::BiteRow ||
              header.roles[i] == Role::BiteCol ||
              !std::ranges::all_of(cells[i + surplus], is_digit);
  }
  if (!is_sure) {
    throw InputError(fmt::format(
        "there are {} cells, but the header has {} columns: mend it, or choose with --columns",
        cells.size(), header.names.size()));
  }
  const auto first = cells.begin() + static_cast<std::ptrdiff_t>(*column);
  const auto end = first + 1 + static_cast<std::ptrdiff_t>(surplus);
  const bool by_spaces = header.separator == ' ' || header.separator == kAligned;
  for (auto cell = first + 1; cell != end; ++cell) (*first += by_spaces ? ' ' : ',') += *cell;
  cells.erase(first + 1, end);
}

}  // namespace

Header Header::of(Cells names, const Cells& sample) {
  Header header{std::move(names), {}, {}};
  std::ranges::transform(header.names, std::back_inserter(header.roles), role_of);
  std::ranges::transform(header.names, std::back_inserter(header.fields), field_of);
  header.rows = find_rows(header);
  if (header.is_numbered()) header.roles.front() = Role::Ignored;
  if (!settle_key(header)) {
    settle_subject(header);
    if (!header.has(Role::Index)) name_as(header, "cells area", Role::Ignored, Field::Cells);
  }
  learn_from(header, sample);
  return header;
}

std::optional<Header> Header::read(std::string_view line, std::string_view sample) {
  constexpr std::size_t kLongest = 1 << 16U;
  if (line.size() > kLongest) return std::nullopt;
  std::optional<Header> best;
  for (const char separator : {'\t', ';', '|', kAligned, ',', ' '}) {
    // Names may have spaces in them, so those separate only where nothing else does.
    if (separator == ' ' && best && (best->is_clear() || best->separator != kAligned)) break;
    Cells names = split_row(line, separator);
    if (names.size() < 2) continue;
    const Cells cells = split_row(sample, separator);
    Header header = of(std::move(names), cells);
    header.separator = separator;
    for (std::size_t at = 0; const std::string& name : header.names) {
      at = header.starts.emplace_back(line.find(name, at)) + name.size();
    }
    if (is_convincing(header, line, cells) && (!best || count_known(header) > count_known(*best))) {
      best = std::move(header);
    }
  }
  return best;
}

std::optional<std::size_t> Header::find(Role role) const {
  const auto found = std::ranges::find(roles, role);
  if (found == roles.end()) return std::nullopt;
  return found - roles.begin();
}

bool Header::is_clear() const {
  const auto count = [this](Role role) { return std::ranges::count(roles, role); };
  if (!rows.empty()) return count(Role::Position) == 0 && count(Role::Unknown) == 0;
  if (has(Role::Key)) return count(Role::Key) == 1;
  if (has(Role::Position)) return count(Role::Position) == 1;
  return (count(Role::Rows) == 1 && count(Role::Cols) == 1) ||
         (has(Role::Index) && names.size() == 2);
}

std::size_t Header::columns_read() const {
  return roles.rend() -
         std::find_if(roles.rbegin(), roles.rend(), [](Role role) { return role < Role::Other; });
}

bool Header::has_result() const {
  return std::ranges::any_of(roles, is_result);
}

bool Header::is_numbered() const {
  return !rows.empty() && rows.size() + 1 == names.size() && rows.front() == 1 && names[1] == "1";
}

Cells Header::arrange(std::string_view line) const {
  Cells cells = split_like(*this, line);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    // The columns that are not read may hold any text.
    if ((i < roles.size() && roles[i] >= Role::Other) || !cut_comment(cells[i])) continue;
    cells.resize(cells[i].empty() ? i : i + 1);
  }
  if (cells.size() > names.size()) join_surplus(*this, cells);
  // With only spaces between them, nothing shows which cell is the empty one.
  const bool by_spaces = separator == ' ' || separator == kAligned;
  if (by_spaces && cells.size() < names.size() && !rows.empty() && roles.back() != Role::Row) {
    throw InputError(fmt::format("there are {} cells, but the header has {} columns", cells.size(),
                                 names.size()));
  }
  cells.resize(names.size());
  return cells;
}

std::string describe(const Header& header) {
  Cells used;
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    if (header.roles[i] <= Role::Index) used.push_back(header.names[i]);
  }
  const bool is_board = header.has(Role::Rows) && !header.has(Role::Position);
  return fmt::format("each {} from the column{} {}",
                     header.has(Role::Key) ? "case"
                     : is_board            ? "board"
                                           : "position",
                     used.size() == 1 ? "" : "s", excerpt(fmt::to_string(fmt::join(used, ", "))));
}

}  // namespace chomp::io
