#include "io/read/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <utility>

#include "chomp/error.hpp"
#include "io/read/grid.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

/// A spreadsheet may have put a comment in quotes, or after empty cells.
std::string_view content_of(const Line& line) {
  const std::size_t first = line.text.find_first_not_of(" \t,;\"\x1a");
  return std::string_view(line.text).substr(std::min(first, line.text.size()));
}

bool is_json(std::string_view line) {
  const std::size_t brace = line.find_first_not_of("[ \t");
  if (brace == std::string_view::npos || line[brace] != '{') return false;
  const std::string_view rest = trim(line.substr(brace + 1));
  return rest.empty() || (rest.starts_with('"') && rest.find(':') != std::string_view::npos);
}

/// The header that pandas writes for columns with no names, or that of a table of widths. It grows,
/// so it is no position.
bool counts_columns(std::string_view line) {
  if (has_open_quote(line)) return false;
  const Cells cells = split_row(line, separator_of(line));
  if (cells.size() < 3 || (!cells[0].empty() && is_digit(cells[0][0]) && cells[0] != "0")) {
    return false;
  }
  const std::size_t second = cells[1] == "0" && cells[0] != "0" ? 0 : 1;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(second + i - 1)) return false;
  }
  return true;
}

/// As in "Out[1]= {3, 1}" or "c(3,1)", which are data in some notation.
bool ends_in_list(std::string_view line) {
  line = trim(line);
  const std::size_t open = line.find_last_not_of("0123456789, ", line.size() - 2);
  if (line.size() < 3 || !boost::is_any_of(")]}")(line.back()) || open == std::string_view::npos ||
      !boost::is_any_of("([{")(line[open]) || line.find(',', open) == std::string_view::npos) {
    return false;
  }
  const std::string_view before = line.substr(0, open);
  return !before.ends_with(' ') || trim(before).ends_with(':') || trim(before).ends_with('=');
}

/// Whether numbers are parted in two ways, as in "7 4,2,2", so that they are not one list.
bool has_several_lists(std::string_view line) {
  if (has_open_quote(line)) return false;
  std::string_view between;
  for (std::size_t end = line.find_first_not_of("0123456789", line.find_first_of("0123456789"));
       end != std::string_view::npos;) {
    const std::size_t next = line.find_first_of("0123456789", end);
    if (next == std::string_view::npos) break;
    const std::string_view gap = line.substr(end, next - end);
    const std::size_t mark = gap.find_first_of(",;\t");
    const std::string_view kind = mark != std::string_view::npos ? gap.substr(mark, 1)
                                  : trim(gap).empty()            ? " "
                                                                 : between;
    if (!between.empty() && kind != between) return true;
    between = kind;
    end = line.find_first_not_of("0123456789", next);
  }
  if (line.find('"') == std::string_view::npos) return false;
  const Cells cells = split_cells(line, ",;\t ");
  return std::ranges::count_if(cells, [](const auto& cell) { return !cell.empty(); }) > 1 &&
         std::ranges::any_of(cells, [](const std::string& cell) {
           return cell.find_first_of(",; ") != std::string::npos;
         });
}

std::string past_the_limit() {
  return fmt::format("the line is past the limit of {} bytes", kMaxLineBytes);
}

}  // namespace

std::string_view Record::cell(Role role) const {
  const auto column = header ? header->find(role) : std::nullopt;
  return column ? std::string_view(cells[*column]) : std::string_view();
}

std::string Record::subject() const {
  if (!fault.empty()) throw InputError(fault);
  if (!header && has_several_lists(text)) {
    throw InputError("this is more than one list of numbers: choose the position with --columns");
  }
  if (!header) return text;
  if (header->has(Role::Position)) return std::string(cell(Role::Position));
  if (header->has(Role::Index)) throw InputError("this is a term of a sequence, not a position");
  if (header->rows.empty()) {
    return to_string(
        Box{parse_side(cell(Role::Rows), "rows"), parse_side(cell(Role::Cols), "cols")});
  }
  Cells rows;
  for (const std::size_t column : header->rows) rows.push_back(cells[column]);
  while (rows.size() > 1 && rows.back().empty()) rows.pop_back();
  if (rows.size() == 1) return rows.front();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].find('^') != std::string::npos) continue;
    rows[i] = std::to_string(parse_side(rows[i], header->names[header->rows[i]]));
  }
  return boost::join(rows, " ");
}

Sheet::Sheet(LineReader& input, SheetOptions options)
    : input_(input), options_(std::move(options)) {
  if (options_.columns.empty()) return;
  if (options_.notation == Notation::Grid)
    throw InputError("a grid is read whole, with no --columns");
  choice_.emplace(options_.columns);
}

std::optional<Record> Sheet::next() {
  if (options_.notation == Notation::Grid) return next_grid();
  while (auto line = next_line()) {
    if (choice_ && choice_->takes_header(is_comment(*line) ? content_of(*line).substr(1)
                                                           : std::string_view(line->text))) {
      continue;
    }
    if (is_comment(*line)) {
      if (!in_data_ && std::ranges::any_of(line->text, is_letter)) comment_ = std::move(line);
    } else if (!in_data_ && is_above_data(*line)) {
      constexpr std::size_t kMostCandidates = 4;
      titles_.push_back(std::move(*line));
      if (titles_.size() <= kMostCandidates) continue;
      skip_title(titles_.front());
      titles_.erase(titles_.begin());
    } else if (!in_data_ || !(takes_as_header(*line) || in_drawing_)) {
      if (!std::exchange(in_data_, true)) begin_data(is_json(line->text) ? "" : line->text);
      other_data_ += looks_like_grid(line->text) ? 0 : 1;
      return record_of(std::move(*line));
    }
  }
  if (!std::exchange(in_data_, true)) begin_data("");
  return std::nullopt;
}

std::optional<Line> Sheet::next_line() {
  constexpr int kMostBreaks = 100;
  while (auto line = input_.next()) {
    // A quoted name or note may have line breaks in it. A position cannot.
    const auto goes_on = [&] {
      const std::size_t quote = line->text.rfind('"');
      return (header_ || !in_data_) && !line->too_long && has_open_quote(line->text) &&
             !is_comment(*line) && is_letter(line->text[quote + 1]) &&
             (quote == 0 || boost::is_any_of(",;\t")(line->text[quote - 1]));
    };
    for (int breaks = 0;
         breaks < kMostBreaks && (breaks > 0 ? has_open_quote(line->text) : goes_on()); ++breaks) {
      const auto more = input_.next();
      if (!more) break;
      (line->text += ' ') += more->text;
      line->too_long = line->too_long || more->too_long;
    }
    line->text = without_markup(std::move(line->text));
    if (content_of(*line).empty() && !line->too_long) continue;
    ++lines_;
    grid_lines_ += looks_like_grid(line->text) ? 1 : 0;
    return line;
  }
  return std::nullopt;
}

bool Sheet::is_comment(const Line& line) const {
  const std::string_view content = content_of(line);
  if (!starts_comment(content)) return content.starts_with('%');
  // Under a header, "#1" may be the number of a case.
  const bool is_case = content.size() > 1 && is_digit(content[1]) &&
                       (content.find_first_of(",;\t") == content.find_first_not_of("#0123456789") ||
                        std::ranges::none_of(content, is_letter));
  if (!is_case) return true;
  if (in_data_) return !header_ || header_->roles.front() < Role::Other;
  return titles_.empty() || !Header::read(titles_.back().text, line.text);
}

bool Sheet::is_above_data(const Line& line) const {
  if (line.too_long || is_json(line.text)) return false;
  if (choice_) {
    return has_open_quote(line.text) || choice_->needs_header()
               ? looks_like_title(line.text)
               : choice_->fits(line.text) &&
                     (looks_like_title(choice_->pick(line.text)) || counts_columns(line.text));
  }
  if (!looks_like_title(line.text)) return counts_columns(line.text);
  // Under a header, words in a column of labels do not make a title.
  if (titles_.empty() || std::ranges::none_of(line.text, is_digit)) return true;
  const auto above = Header::read(titles_.back().text, line.text);
  if (!above || split_row(titles_.back().text, above->separator).size() < 2) return true;
  return has_open_quote(line.text) || split_row(line.text, above->separator).size() < 2 ||
         Header::read(line.text, "").value_or(Header{}).is_clear();
}

void Sheet::begin_data(const std::string& sample) {
  if (choice_ && choice_->needs_header()) {
    throw InputError(fmt::format("no header has each of the columns {} once: give their numbers",
                                 excerpt(options_.columns)));
  }
  std::optional<Header> found;
  auto at = titles_.end();
  while (!choice_ && !found && at != titles_.begin()) found = Header::read((--at)->text, sample);
  for (auto title = titles_.begin(); title != titles_.end(); ++title) {
    if (!found || title != at) skip_title(*title);
  }
  if (found) {
    if (found->is_clear() || !sample.empty()) use_header(*at, *found);
  } else if (comment_ && !choice_ && !sample.empty() && !has_open_quote(sample)) {
    // A comment is prose, unless it has a name for each cell, and the names leave no doubt.
    found = Header::read(content_of(*comment_).substr(1), sample);
    const std::size_t cells = split_row(sample, separator_of(sample)).size();
    if (found && (found->is_clear() || found->has(Role::Ignored) || found->separator == '\t') &&
        (cells == found->names.size() ||
         (found->rows.size() > 1 && cells == found->names.size() + 1) ||
         (found->has(Role::Position) && found->has_result()))) {
      use_header(*comment_, *found);
    }
  }
}

bool Sheet::takes_as_header(const Line& line) {
  if (choice_ || !header_ || std::ranges::none_of(line.text, is_letter)) return false;
  // `chomp table` ends its text with a drawing of the largest board.
  if (line.text.find(", with the poison X and each winning opening *") != std::string::npos) {
    in_drawing_ = true;
  }
  if (is_json(line.text) || !looks_like_title(line.text)) return false;
  const auto found = Header::read(line.text, "");
  if (!found) return false;
  if (found->names != header_->names) {
    if (!found->is_clear()) return false;
    use_header(line, *found);
  }
  in_drawing_ = false;
  return true;
}

void Sheet::use_header(const Line& line, Header header) {
  if (!header.is_clear()) {
    throw InputError(fmt::format(
        "line {}: it is unclear which columns of '{}' give the position or board: choose them with "
        "--columns, by name or like 2-4",
        line.number, excerpt(line.text)));
  }
  header_ = std::make_shared<const Header>(std::move(header));
}

void Sheet::skip_title(const Line& line) {
  title_ = line.text;
  options_.note(fmt::format("line {}: skipped the title '{}'", line.number, excerpt(line.text)));
}

Record Sheet::record_of(Line line) {
  Record record{line.number, std::move(line.text)};
  try {
    if (is_json(record.text) && !line.too_long) {
      auto [names, cells] = split_json(record.text);
      if (!header_ || header_->names != names) {
        Header header = Header::of(std::move(names), cells);
        if (!header.is_clear())
          throw InputError("the object has no position, and no rows and cols");
        header_ = std::make_shared<const Header>(std::move(header));
      }
      return {record.line, record.text, {}, header_, std::move(cells)};
    }
    if (record.text.find("\\\\") != std::string::npos &&
        std::ranges::none_of(record.text, is_letter)) {
      throw InputError("there are several rows of a LaTeX table: give each a line of its own");
    }
    if (choice_ && !line.too_long) record.text = choice_->pick(record.text);
    if (!header_ && cut_comment(record.text)) line.too_long = false;
    if (line.too_long) throw InputError(past_the_limit());
    if (header_) {
      record.cells = header_->arrange(record.text);
      record.header = header_;
      const std::string first = key_of(record.cells.front());
      if (first == "total" || first == "sum") throw InputError("this is a line of totals");
    } else if (const std::size_t first = record.text.find_first_not_of(' ');
               first != std::string::npos && boost::is_any_of(",;\t")(record.text[first])) {
      throw InputError(
          "the first cell is empty, so a row is missing: fill it in, or skip that column with "
          "--columns 2-");
    }
  } catch (const InputError& error) {
    record.fault = error.what();
  }
  return record;
}

std::optional<Record> Sheet::next_grid() {
  std::optional<Record> grid;
  while (const auto line = input_.next()) {
    const std::string_view content = content_of(*line);
    if (content.empty() || content.starts_with("```")) {
      if (grid) break;
      continue;
    }
    ++lines_;
    if (!grid && is_caption(line->text)) {
      if (!content.starts_with('#')) skip_title(*line);
    } else if (!grid) {
      grid = Record{line->number, line->text};
      if (is_whole_grid(line->text)) break;
    } else if (is_whole_grid(line->text)) {
      grid->fault = "a blank line must part two grids";
    } else if (grid->text.size() <= kMaxLineBytes) {
      (grid->text += '/') += line->text;
    }
  }
  if (grid && grid->text.size() > kMaxLineBytes) grid->fault = past_the_limit();
  return grid;
}

bool looks_like_title(std::string_view line) {
  const Cells words = split_cells(boost::erase_all_copy(std::string(line), "\""), " \t,;|");
  const auto filled = std::ranges::count_if(words, [](const auto& word) { return !word.empty(); });
  const auto missing = std::ranges::count_if(words, is_missing_value);
  const auto numbers = std::ranges::count_if(words, [](const std::string& word) {
    return !word.empty() && std::ranges::all_of(word, is_digit);
  });
  if (filled > 0 && missing + numbers == filled) return false;
  if (std::ranges::none_of(line, is_digit)) return true;
  // A line that is mostly numbers is a position with a bad cell.
  if (2 * numbers > filled || ends_in_list(line)) return false;
  // A title starts with a word, or has one after a single number, as in "8x10 results".
  line.remove_prefix(line.find_first_not_of(" \t,;\"([{*=-"));
  if (line.starts_with("\u27e8") || line.starts_with("\u3008")) return false;
  const std::size_t end = line.find_first_of(" \t,;+:");
  if (parse_label(line.substr(0, end)) && std::ranges::count_if(line, is_letter) == 1) return false;
  if (is_letter(line.front()) || static_cast<unsigned char>(line.front()) >= 0x80) return true;
  if (end == std::string_view::npos || line[end] != ' ') return false;
  const std::string_view rest = trim(line.substr(end));
  return rest.size() >= 2 && is_letter(rest[0]) && is_letter(rest[1]) && !parse_label(rest) &&
         !boost::iequals(rest, "none");
}

void read_positions(LineReader& input, const SheetOptions& options,
                    const std::function<void(const Record&)>& position) {
  constexpr std::string_view kGridHint = "if these lines draw a position, give --notation grid";
  Sheet sheet(input, options);
  bool any = false;
  while (const auto record = sheet.next()) {
    if (!std::exchange(any, true) && record->header)
      options.note("reading " + describe(*record->header));
    position(*record);
  }
  if (!any && !sheet.is_blank()) {
    throw InputError(
        fmt::format("the file has no position: {}",
                    sheet.suggests_grid() ? kGridHint : "write one a line, like 10,10,8"));
  }
  if (sheet.suggests_grid()) options.note(std::string(kGridHint));
}

}  // namespace chomp::io
