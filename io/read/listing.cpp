#include "io/read/listing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <utility>

#include "chomp/error.hpp"
#include "io/read/statement.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

constexpr std::size_t kSampleLines = 1000;
/// They are all held in memory.
constexpr std::size_t kMaxOpenings = 10'000'000;

void require_both_bite_columns(const Header& header) {
  for (const auto& [role, name] :
       {std::pair(Role::BiteRow, "bite_row"), {Role::BiteCol, "bite_col"}}) {
    const auto count = std::ranges::count(header.roles, role);
    if (count > 1) throw InputError(fmt::format("the column {} appears twice", name));
    if (count == 0) throw InputError(fmt::format("the header has no column {}", name));
  }
}

/// Nothing if the header has no column for them.
std::optional<std::vector<Bite>> moves_in(const Record& record) {
  const Header& header = *record.header;
  const bool has_bite = header.has(Role::BiteRow) || header.has(Role::BiteCol);
  if (!has_bite && !header.has(Role::Moves)) return std::nullopt;
  std::vector<Bite> moves;
  for (std::size_t i = 0; i < header.roles.size(); ++i) {
    if (header.roles[i] == Role::Moves)
      std::ranges::copy(parse_moves(record.cells[i]), std::back_inserter(moves));
  }
  if (has_bite) require_both_bite_columns(header);
  if (!record.cell(Role::BiteRow).empty() || !record.cell(Role::BiteCol).empty()) {
    moves.push_back({parse_side(record.cell(Role::BiteRow), "bite_row"),
                     parse_side(record.cell(Role::BiteCol), "bite_col")});
  }
  return moves;
}

Outcome outcome_of(std::string_view label) {
  if (const auto outcome = parse_label(label)) return *outcome;
  throw InputError(fmt::format("the outcome must be P or N, not '{}'", excerpt(label)));
}

/// In these columns of a table of periods, an empty cell says that there is none.
bool may_be_none(std::optional<Field> field) {
  return field >= Field::Start && field <= Field::Excesses;
}

/// A value as chomp would write it.
std::string value_of(Field field, std::string_view cell, std::string_view name) {
  if (field == Field::Digest) {
    std::string digits = boost::to_lower_copy(std::string(cell));
    if (digits.starts_with("0x")) digits.erase(0, 2);
    return fmt::format("{:0>16}", excerpt(digits));
  }
  if (!may_be_none(field)) return std::to_string(parse_value(cell, name));
  if (cell.empty() || cell == "none") return "none";
  return fmt::to_string(fmt::join(parse_lengths(cell), " "));
}

/// "8,10,4,9" and "8x10,4,9" are both the four numbers.
std::vector<int> sides_and_rest(std::string text) {
  for (const char* const mark : {"x", "X", "*", "\u00d7", "\\times", ": "})
    boost::replace_first(text, mark, " ");
  return parse_lengths(text);
}

}  // namespace

Listing::Listing(LineReader& input, const SheetOptions& options, const TableHints& hints)
    : sheet_(input, options), notation_(options.notation), hints_(hints) {
  std::vector<Record> sample;
  for (std::size_t bytes = 0; sample.size() < kSampleLines && bytes < kMaxLineBytes;) {
    auto record = sheet_.next();
    if (!record) break;
    bytes += sample.emplace_back(std::move(*record)).text.size();
  }
  // The drawings say nothing of the kind of the table around them.
  const auto drawings = std::stable_partition(
      sample.begin(), sample.end(), [](const Record& record) { return !record.is_drawing; });
  const std::span<const Record> lines(sample.begin(), drawings);
  header_ = !lines.empty()   ? lines.front().header
            : sample.empty() ? sheet_.header()
                             : sample[0].header;
  if (sample.empty() && !header_) {
    throw InputError(sheet_.suggests_grid()
                         ? "the file has no table: for grids, give --notation grid"
                         : "the file has no table");
  }
  if (!lines.empty() && !lines.front().fault.empty()) read(lines.front());
  form_ = find_form(header_.get(), lines, hints, notation_);
  description_ = describe(form_, header_.get());
  if (sheet_.suggests_grid()) description_ += "; if they draw a position, give --notation grid";
  if (!options.columns.empty()) unchecked_columns_.emplace_back("those that are not chosen");
  for (const Record& record : sample) read(record);
}

void Listing::require_lines() const {
  if (lines_ == 0) throw InputError("the table has a header but no lines");
}

std::optional<Listed> Listing::next() {
  while (taken_ == ready_.size()) {
    ready_.clear();
    taken_ = 0;
    const auto record = sheet_.next();
    if (!record) return std::nullopt;
    read(*record);
  }
  return std::move(ready_[taken_++]);
}

void Listing::read(const Record& record) {
  if (++lines_ > kMaxOpenings && form_.kind == TableKind::WinningOpenings) {
    throw LimitError(fmt::format("the table is past the limit of {} lines", kMaxOpenings));
  }
  if (form_.kind == TableKind::PPositions && !hints_.kind && sheet_.n_positions_line() > 0 &&
      sheet_.n_positions_line() <= record.line) {
    throw InputError(fmt::format(
        "line {} speaks of N-positions, but a list with no labels is one of P-positions: add a "
        "column of N, or give --kind p-positions",
        sheet_.n_positions_line()));
  }
  try {
    if (!record.fault.empty()) throw InputError(record.fault);
    if (notation_ == Notation::Grid)
      return add({record.line, parse_position(record.text, notation_)});
    if (!record.header) return read_text(record);
    if (!record.is_drawing && std::exchange(header_, record.header) != record.header &&
        form_.layout != TableForm::Layout::Sequence &&
        find_form(header_.get(), {&record, 1}, hints_, notation_).kind != form_.kind) {
      throw InputError(
          "this is another kind of table than the lines above: verify each on its own");
    }
    form_.layout == TableForm::Layout::Matrix ? read_matrix_row(record) : read_cells(record);
  } catch (const Error& error) {
    throw InputError(fmt::format("line {}: {}", record.line, error.what()));
  }
}

Subject Listing::subject_of(const Record& record) const {
  const Header& header = *record.header;
  if (header.has(Role::Index)) return form_.term(parse_side(record.cell(Role::Index), "the index"));
  if (!header.has(Role::Key)) return subject_of(record.subject());
  const std::string_view key = record.cell(Role::Key);
  if (!header.has(Field::Period)) return Index{{parse_side(key, "the number of cells")}};
  const std::vector<int> rows = parse_lower_rows(key == "none" ? "0" : key);
  return Index{rows.empty() ? std::vector{0} : rows};
}

void Listing::read_cells(const Record& record) {
  const Header& header = *record.header;
  Listed listed{record.line, subject_of(record), Outcome::Unknown, moves_in(record)};
  const std::optional<std::size_t> unnamed = unnamed_result(header, form_);
  bool says_unknown = false;
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    const std::string& cell = record.cells[i];
    const Role role = header.roles[i];
    const std::optional<Field> field = i == unnamed ? form_.field : header.fields[i];
    if (!field && i != unnamed && role >= Role::Other) {
      note_unchecked(header.names[i].empty() ? fmt::format("column {}", i + 1) : header.names[i]);
    } else if (cell.empty() && !may_be_none(field)) {
      continue;
    } else if (field && cell != "none" && (cell == "-" || is_missing_value(cell))) {
      note_unchecked(header.names[i] + " where it is missing");
    } else if (field) {
      listed.values.emplace_back(*field, value_of(*field, cell, header.names[i]));
    } else if (role == Role::Results && std::ranges::none_of(cell, is_digit)) {
      note_unchecked(header.names[i]);
    } else if (role == Role::Results) {
      for (const std::string& result : split_cells(cell, "/")) {
        listed.results.push_back(parse_position(result, notation_));
      }
    } else if (role == Role::Outcome || i == unnamed) {
      says_unknown |= cell == "unknown";
      if (cell == "unknown") continue;
      // Should two columns differ, each is a claim.
      const Outcome earlier = std::exchange(listed.outcome, outcome_of(cell));
      if (earlier != Outcome::Unknown && earlier != listed.outcome)
        add({record.line, listed.subject, earlier});
    }
  }
  if (!listed.results.empty() &&
      listed.results.size() != listed.moves.value_or(std::vector<Bite>{}).size()) {
    throw InputError("only some of the moves have a result");
  }
  // Beside N or "unknown", an empty cell does not say what the moves are.
  if ((listed.outcome == Outcome::N || says_unknown) && listed.moves && listed.moves->empty() &&
      record.cell(Role::Moves).empty()) {
    listed.moves.reset();
    if (!says_unknown) note_unchecked("the moves where they are missing");
  }
  if (record.has_all_moves) listed.moves_are = MovesAre::All;
  if (header.is_game()) listed.moves_are = MovesAre::Played;
  if (says_unknown && !listed.speaks_of_play()) return ready_.push_back(std::move(listed));
  add(std::move(listed));
}

void Listing::note_unchecked(const std::string& column) {
  constexpr std::size_t kMostNames = 100;
  const std::string name = excerpt(column);
  if (unchecked_columns_.size() < kMostNames && std::ranges::count(unchecked_columns_, name) == 0) {
    unchecked_columns_.push_back(name);
  }
}

void Listing::read_text(const Record& record) {
  if (form_.kind == TableKind::PPositions) {
    return add({record.line, subject_of(boost::replace_all_copy(record.subject(), "|", ","))});
  }
  const Statement statement = split_statement(record.text);
  Listed listed{record.line, Box{}};
  if (!statement.label.empty()) listed.outcome = outcome_of(statement.label);
  if (!statement.moves.empty()) listed.moves = parse_moves(statement.moves);
  std::string_view subject = statement.subject;
  const std::optional<Field> field = form_.field;
  if (field) listed.values = {{*field, value_of(*field, pop_word(subject), "the value")}};

  if (form_.layout == TableForm::Layout::Sequence) {
    listed.subject = form_.term(parse_side(subject, "the index"));
  } else if (form_.layout == TableForm::Layout::Subjects) {
    listed.subject = subject_of(subject);
  } else {
    const std::vector<int> numbers = sides_and_rest(std::string(subject));
    const bool has_bite = numbers.size() == 4 && !field && !listed.moves;
    if (numbers.size() != 2 && !has_bite) {
      throw InputError(fmt::format("there are {} numbers, but a board has two{}", numbers.size(),
                                   field ? "" : " and its move two more"));
    }
    listed.subject = Box{numbers[0], numbers[1]};
    validate(std::get<Box>(listed.subject));
    if (has_bite) listed.moves = {{numbers[2], numbers[3]}};
    if (!field && !listed.moves) listed.moves.emplace();
  }
  add(std::move(listed));
}

void Listing::read_matrix_row(const Record& record) {
  const int rows = parse_side(record.cells.front(), "the number of rows");
  for (int cols = 1; cols < std::ssize(record.cells); ++cols) {
    if (record.cells[cols].empty()) continue;
    validate(Box{rows, cols});
    add({record.line,
         Box{rows, cols},
         Outcome::Unknown,
         std::nullopt,
         {{form_.field.value(), value_of(*form_.field, record.cells[cols], "a value")}}});
  }
}

Subject Listing::subject_of(std::string_view text) const {
  if (names_board(text)) return parse_box(text);
  return parse_position(text, notation_);
}

void Listing::add(Listed listed) {
  const TableKind kind = form_.kind;
  if (kind == TableKind::PPositions && !listed.speaks_of_play()) listed.outcome = Outcome::P;
  const bool is_of_play = kind <= TableKind::Labelled;
  if (is_of_play && !listed.speaks_of_play()) {
    throw InputError("it has no outcome, P or N, and no moves");
  }
  if (!is_of_play && listed.speaks_of_play()) {
    throw InputError("it has an outcome or moves, in a table of values: verify each on its own");
  }
  if (!is_of_play && listed.values.empty()) {
    throw InputError("it has no value: fill it in, or choose its column with --columns");
  }
  if (is_of_play && std::holds_alternative<Index>(listed.subject)) {
    throw InputError("it has no board and no position");
  }
  if (form_.kind == TableKind::WinningOpenings && !std::holds_alternative<Box>(listed.subject)) {
    throw InputError(
        "it has no board, like 8x10: for the moves of any position, give --kind labelled");
  }
  if (form_.kind == TableKind::WinningOpenings && listed.outcome != Outcome::Unknown) {
    throw InputError("it has an outcome, which a table of openings has not: give --kind labelled");
  }
  ready_.push_back(std::move(listed));
}

}  // namespace chomp::io
