#include "io/read/listing.hpp"

#include <fmt/format.h>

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

bool names_n_positions(const std::string& title) {
  const std::string words = ' ' + boost::to_lower_copy(title);
  return words.find(" n-position") != std::string::npos && words.find(" p-") == std::string::npos;
}

Outcome outcome_of(std::string_view label) {
  if (const auto outcome = parse_label(label)) return *outcome;
  throw InputError(fmt::format("the outcome must be P or N, not '{}'", excerpt(label)));
}

/// "8,10,4,9" and "8x10,4,9" are both the four numbers.
std::vector<int> sides_and_rest(std::string text) {
  for (const char* const times : {"x", "X", "*", "\u00d7", "\\times"})
    boost::replace_first(text, times, " ");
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
  header_ = sample.empty() ? sheet_.header() : sample.front().header;
  if (sample.empty() && !header_) {
    throw InputError(sheet_.suggests_grid()
                         ? "the file has no table: for grids, give --notation grid"
                         : "the file has no table");
  }
  if (!sample.empty() && !sample.front().fault.empty()) read(sample.front());
  form_ = find_form(header_.get(), sample, hints, notation_);
  if (form_.kind == TableKind::PPositions && !hints.kind && names_n_positions(sheet_.title())) {
    throw InputError(
        "the title speaks of N-positions, but a list with no labels is one of P-positions: add a "
        "column of N, or give --kind p-positions");
  }
  description_ = describe(form_, header_.get());
  if (sheet_.suggests_grid()) description_ += "; if they draw a position, give --notation grid";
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
  try {
    if (!record.fault.empty()) throw InputError(record.fault);
    if (notation_ == Notation::Grid)
      return add({record.line, parse_position(record.text, notation_)});
    if (!record.header) return read_text(record);
    if (std::exchange(header_, record.header) != record.header &&
        find_form(header_.get(), {&record, 1}, hints_, notation_).kind != form_.kind) {
      throw InputError(
          "this is another kind of table than the lines above: verify each on its own");
    }
    form_.layout == TableForm::Layout::Matrix ? read_matrix_row(record) : read_cells(record);
  } catch (const Error& error) {
    throw InputError(fmt::format("line {}: {}", record.line, error.what()));
  }
}

void Listing::read_cells(const Record& record) {
  const Header& header = *record.header;
  const auto column = result_column(header, form_.kind);
  const std::string_view result = column ? std::string_view(record.cells[*column]) : "";
  // Our own answers have these lines, which claim nothing.
  if ((result == "unknown" || result == "error") &&
      std::ranges::none_of(record.cell(Role::Moves), is_digit))
    return;
  const bool is_term = form_.layout == TableForm::Layout::Sequence;
  Listed listed{record.line,
                is_term ? board_of_term(record.cell(Role::Index)) : subject_of(record.subject())};
  if (form_.kind == TableKind::Counts || form_.kind == TableKind::Grundy) {
    if (!column)
      throw InputError("it is unclear which column has the values: choose with --columns");
    listed.value = parse_value(result, header.names[*column]);
  } else if (form_.kind != TableKind::PPositions) {
    listed.moves = moves_in(record);
    if (column && !(result.empty() && listed.moves)) listed.outcome = outcome_of(result);
    // An N with an empty cell beside it does not say what the moves are.
    if (listed.outcome == Outcome::N && listed.moves && listed.moves->empty() &&
        record.cell(Role::Moves).empty()) {
      listed.moves.reset();
    }
  }
  add(std::move(listed));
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
  const bool has_value = form_.kind == TableKind::Counts || form_.kind == TableKind::Grundy;
  if (has_value) listed.value = parse_value(pop_word(subject), "the value");

  if (form_.layout == TableForm::Layout::Sequence) {
    listed.subject = board_of_term(subject);
  } else if (form_.layout == TableForm::Layout::Subjects) {
    listed.subject = subject_of(subject);
  } else {
    const std::vector<int> numbers = sides_and_rest(std::string(subject));
    const bool has_bite = numbers.size() == 4 && !has_value && !listed.moves;
    if (numbers.size() != 2 && !has_bite) {
      throw InputError(fmt::format("there are {} numbers, but a board has two{}", numbers.size(),
                                   has_value ? "" : " and its move two more"));
    }
    listed.subject = Box{numbers[0], numbers[1]};
    validate(std::get<Box>(listed.subject));
    if (has_bite) listed.moves = parse_moves(fmt::format("{},{}", numbers[2], numbers[3]));
    if (!has_value && !listed.moves) listed.moves.emplace();
  }
  add(std::move(listed));
}

void Listing::read_matrix_row(const Record& record) {
  const int rows = parse_side(record.cells.front(), "the number of rows");
  for (int cols = 1; cols < std::ssize(record.cells); ++cols) {
    if (record.cells[cols].empty()) continue;
    validate(Box{rows, cols});
    add({record.line, Box{rows, cols}, Outcome::Unknown, std::nullopt,
         parse_value(record.cells[cols], "a value")});
  }
}

Subject Listing::subject_of(std::string_view text) const {
  if (names_board(text)) return parse_box(text);
  return parse_position(text, notation_);
}

Box Listing::board_of_term(std::string_view index) const {
  const int cols = parse_side(index, "the index");
  const Box board{form_.sequence_rows == kSquares ? cols : form_.sequence_rows, cols};
  if (form_.kind != TableKind::Counts) validate(board);
  return board;
}

void Listing::add(Listed listed) {
  if (form_.kind == TableKind::PPositions) listed.outcome = Outcome::P;
  const bool of_moves =
      form_.kind == TableKind::WinningOpenings || form_.kind == TableKind::Labelled;
  if (of_moves && listed.outcome == Outcome::Unknown && !listed.moves) {
    throw InputError("it has no outcome, P or N, and no moves");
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
