#include "io/read/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <utility>

#include "chomp/error.hpp"
#include "io/read/grid.hpp"
#include "io/read/named_cells.hpp"
#include "io/read/prose.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

/// A spreadsheet may have put a comment in quotes, or after empty cells.
std::string_view content_of(std::string_view line) {
  constexpr std::string_view kPadding = " \t,;\"\x1a";
  line.remove_prefix(std::min(line.find_first_not_of(kPadding), line.size()));
  return line.substr(0, line.find_last_not_of(kPadding) + 1);
}

/// The header that pandas writes for columns with no names, or that of a table of widths. It grows,
/// so it is no position.
bool counts_columns(std::string_view line) {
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

/// Whether a number directly follows a separator, as it does in a record but not in prose.
bool has_cell_of_numbers(std::string_view text) {
  return std::ranges::adjacent_find(text, [](char first, char second) {
           return kDelimiters.find(first) != std::string_view::npos &&
                  (is_digit(second) || second == '(');
         }) != text.end();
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
  if (!header) return text;
  if (header->has(Role::Index) || header->has(Role::Key)) {
    throw InputError("this is a term of a sequence, not a position");
  }
  if (header->has(Role::Position) && !(cell(Role::Position).empty() && header->has(Role::Rows))) {
    return std::string(cell(Role::Position));
  }
  if (header->rows.empty()) {
    return to_string(
        Box{parse_side(cell(Role::Rows), "rows"), parse_side(cell(Role::Cols), "cols")});
  }
  Cells rows;
  for (const std::size_t column : header->rows) rows.push_back(cells[column]);
  while (rows.size() > 1 && rows.back().empty()) rows.pop_back();
  if (rows.size() == 1) return rows.front();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i] == "?" || rows[i].find('^') != std::string::npos) continue;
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
  while (ready_.empty()) {
    std::optional<Line> line = input_.next();
    if (!line) break;
    account_for(std::move(*line));
  }
  if (!ready_.empty()) {
    Record record = std::move(ready_.front());
    ready_.pop_front();
    if (records_++ == 0 && !record.header) first_ = record;
    return record;
  }
  begin_data("");
  if (first_ && records_ > 2 && content_of(first_->text) == std::to_string(records_ - 1)) {
    throw InputError(
        fmt::format("line {0} may be the position {1}, or count the {1} lines after it: delete it, "
                    "or write it as "
                    "({1})",
                    first_->line, records_ - 1));
  }
  return std::nullopt;
}

void Sheet::join_quoted(Line& line) {
  constexpr std::size_t kMostBreaks = 100;
  std::string joined = line.text;
  std::vector<Line> taken;
  bool is_text = true;
  while (is_text && has_open_quote(joined) && taken.size() < kMostBreaks) {
    std::optional<Line> more = input_.next();
    if (!more) break;
    const Cells cells = split_cells('"' + more->text, kDelimiters);
    const std::string inside = cells.empty() ? "" : cells.front();
    (joined += ' ') += more->text;
    is_text =
        joined.size() <= kMaxLineBytes && looks_like_title(inside) &&
        !has_cell_of_numbers(inside) && !may_hold_claim(inside) &&
        (has_open_quote(joined) || !inside.starts_with('"')) &&
        (cells.size() < 2 || !has_cell_of_numbers(split_cells(line.text, kDelimiters).back()));
    taken.push_back(std::move(*more));
  }
  if (is_text && !has_open_quote(joined)) {
    line.text = std::move(joined);
  } else {
    std::for_each(taken.rbegin(), taken.rend(),
                  [this](Line& more) { input_.unread(std::move(more)); });
  }
}

void Sheet::account_for(Line line) {
  if (!line.too_long && !is_comment(line) && takes_named_cells(line)) return;
  if (has_open_quote(line.text) && !is_comment(line)) join_quoted(line);
  line.text = without_markup(std::move(line.text));
  const std::string_view content = content_of(line.text);
  if (content.empty() && !line.too_long) return;
  ++lines_;
  grid_lines_ += looks_like_grid(line.text, lines_ == 1) ? 1 : 0;

  const bool is_remark = is_comment(line);
  if (choice_ && choice_->takes_header(is_remark ? content.substr(1) : line.text)) return;
  if (is_remark) {
    note_words(line);
    // Of joined tables, each may have its header in a comment.
    const Line uncommented{line.number, std::string(content.substr(1))};
    const auto joined = in_data_ && !choice_ ? Header::read(uncommented.text, "") : std::nullopt;
    if (joined && joined->is_clear() && joined->has_result()) use_header(uncommented, *joined);
    if (!in_data_ && std::ranges::any_of(line.text, is_letter)) comment_ = std::move(line);
  } else if (takes_list(line) || (choice_ && choice_->finds_empty_cells(line.text))) {
    return;
  } else if (!in_data_ && is_above_data(line)) {
    keep_title(std::move(line));
  } else if (!takes_as_header(line)) {
    begin_data(line.text);
    if (line.text.find('#') != std::string::npos) note_words(line);
    other_data_ += looks_like_grid(line.text, lines_ == 1) ? 0 : 1;
    ready_.push_back(record_of(std::move(line)));
  }
}

bool Sheet::takes_named_cells(const Line& line) {
  try {
    const std::vector<NamedCells> all = read_named_cells(line, input_);
    for (const auto& [number, names, cells, has_all_moves, is_drawing] : all) {
      if (!is_drawing) begin_data("");
      if (!named_header_ || named_header_->names != names) {
        named_header_ = std::make_shared<const Header>(Header::of(names, cells));
      }
      if (!named_header_->is_clear()) {
        throw InputError("the object has no position, and no rows and cols");
      }
      ready_.push_back({number, line.text, {}, named_header_, cells, has_all_moves, is_drawing});
    }
    if (all.empty()) return false;
  } catch (const InputError& error) {
    ready_.push_back({line.number, line.text, error.what()});
  }
  ++lines_;
  return true;
}

bool Sheet::takes_list(const Line& line) {
  constexpr std::string_view kBrackets = "([{}])";
  const std::string text = boost::erase_all_copy(line.text, " ");
  const bool opens = boost::is_any_of("[{")(text[0]) && text.find_first_not_of("([{") > 1 &&
                     (text.size() == 1 || !looks_like_grid(text, false));
  if (header_ || choice_ || line.too_long || (list_depth_ <= 0 && !opens) ||
      text.find_first_not_of("0123456789,([{}])") != std::string::npos) {
    return false;
  }
  list_depth_ += open_brackets(text);
  for (const std::string& item : split_cells(line.text, kBrackets)) {
    if (std::ranges::none_of(item, is_digit)) continue;
    begin_data("");
    ++other_data_;
    ready_.push_back({line.number, '(' + item + ')'});
  }
  return true;
}

bool Sheet::is_comment(const Line& line) const {
  const std::string_view content = content_of(line.text);
  if (!starts_comment(content) && !content.starts_with('%')) return false;
  // In a column of names, "#2" or "#2 try" may be one. A record then reaches all that is read.
  if (choice_) return !choice_->finds_number(line.text);
  std::optional<Header> above;
  if (!in_data_ && !titles_.empty()) above = Header::read(titles_.back().text, line.text);
  const Header* const header = above ? &*above : header_.get();
  if (header == nullptr || header->roles.front() < Role::Other) return true;
  const Cells cells = split_row(line.text, header->separator);
  if (content.starts_with("# ") && cells.size() < header->columns_read()) return true;
  bool has_subject = false;
  for (std::size_t i = 0; i < std::min(cells.size(), header->roles.size()); ++i) {
    if (header->roles[i] > Role::Index || cells[i].empty()) continue;
    if (looks_like_title(cells[i])) return true;
    has_subject = true;
  }
  return !has_subject;
}

bool Sheet::is_above_data(const Line& line) const {
  if (line.too_long) return false;
  if (choice_) {
    return choice_->needs_header()
               ? looks_like_title(line.text)
               : choice_->fits(line.text) &&
                     (looks_like_title(choice_->pick(line.text)) || counts_columns(line.text));
  }
  if (!looks_like_title(line.text)) return counts_columns(line.text);
  // Under a header, words in a column of labels do not make a title.
  if (titles_.empty() || std::ranges::none_of(line.text, is_digit)) return true;
  const auto above = Header::read(titles_.back().text, line.text);
  return !above || split_row(line.text, above->separator).size() < 2 ||
         Header::read(line.text, "").value_or(Header{}).is_clear();
}

void Sheet::keep_title(Line line) {
  constexpr std::size_t kMostCandidates = 4;
  if (may_hold_claim(line.text) && !counts_columns(line.text)) {
    ready_.push_back({line.number, line.text,
                      "this may say something of a position, in a form that cannot be read: write "
                      "it like the other lines, or start it with # if it is a title"});
    return;
  }
  titles_.push_back(std::move(line));
  if (titles_.size() <= kMostCandidates) return;
  skip_title(titles_.front());
  titles_.erase(titles_.begin());
}

void Sheet::skip_title(const Line& line) {
  note_words(line);
  ++skipped_titles_;
  options_.note(fmt::format("line {}: skipped the title '{}'", line.number, excerpt(line.text)));
}

void Sheet::note_words(const Line& line) {
  if (n_positions_line_ == 0 && names_n_positions(line.text)) n_positions_line_ = line.number;
}

void Sheet::begin_data(const std::string& sample) {
  if (std::exchange(in_data_, true)) return;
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
  } else if (comment_ && !choice_ && !sample.empty()) {
    // A comment is prose, unless it has a name for each cell, and the names leave no doubt.
    found = Header::read(content_of(comment_->text).substr(1), sample);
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
  if (!header_ || std::ranges::none_of(line.text, is_letter) || !looks_like_title(line.text)) {
    return false;
  }
  const auto found = Header::read(line.text, "");
  if (!found || found->names == header_->names) return found.has_value();
  if (!found->is_clear() || may_hold_claim(line.text)) return false;
  use_header(line, *found);
  return true;
}

void Sheet::use_header(const Line& line, Header header) {
  if (!header.is_clear()) {
    throw InputError(fmt::format(
        "line {}: it is unclear which columns of '{}' give the position or board: choose them with "
        "--columns, by name or like 2-4",
        line.number, excerpt(line.text)));
  }
  note_words(line);
  header_ = std::make_shared<const Header>(std::move(header));
}

Record Sheet::record_of(Line line) {
  Record record{line.number, std::move(line.text)};
  try {
    if (record.text.find("\\\\") != std::string::npos &&
        std::ranges::none_of(record.text, is_letter)) {
      throw InputError("there are several rows of a LaTeX table: give each a line of its own");
    }
    if (!header_ && !choice_ && cut_comment(record.text)) line.too_long = false;
    if (line.too_long) throw InputError(past_the_limit());
    if (has_open_quote(record.text)) {
      throw InputError("a quotation mark is not closed before the next line that may be data");
    }
    if (choice_) cut_comment(record.text = choice_->pick(record.text));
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
    const std::string_view content = content_of(line->text);
    if (content.empty() || content.starts_with("```")) {
      if (grid) break;
      continue;
    }
    ++lines_;
    if (!grid && is_caption(line->text)) {
      if (!content.starts_with('#') && may_hold_claim(content)) {
        return Record{line->number, line->text,
                      "this is no grid: start it with # if it is a title"};
      }
      content.starts_with('#') ? note_words(*line) : skip_title(*line);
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

void read_positions(LineReader& input, const SheetOptions& options,
                    const std::function<void(const Record&)>& position) {
  constexpr std::string_view kGridHint = "if these lines draw a position, give --notation grid";
  Sheet sheet(input, options);
  bool any = false;
  while (const auto record = sheet.next()) {
    if (record->is_drawing) continue;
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
