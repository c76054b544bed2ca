#include "io/read/table_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <functional>
#include <map>

#include "chomp/error.hpp"
#include "io/read/statement.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

using Layout = TableForm::Layout;

bool has_values(std::optional<TableKind> kind) {
  return kind == TableKind::Counts || kind == TableKind::Grundy;
}

[[noreturn]] void ask_for_kind(std::string_view doubt) {
  throw InputError(
      fmt::format("{}: give --kind, as one of {}", doubt, fmt::join(kTableKinds, ", ")));
}

/// Nothing if it is anything but plain numbers.
std::optional<std::vector<std::uint64_t>> numbers_of(std::string_view text) {
  std::vector<std::uint64_t> numbers;
  try {
    for (const std::string& word : split_cells(text, " ,;\t|")) {
      if (!word.empty()) numbers.push_back(parse_value(word, ""));
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  return numbers;
}

/// What the lines of a table with no header have in common.
struct Traits {
  bool any_label = false;
  bool any_moves = false;
  bool all_boards = true;  // Each starts with one like 8x10.
  bool all_sorted = true;  // As the rows of a position are.
  bool mostly_sorted = true;
  bool counts_up = true;  // The first number does.
  bool any_zero = false;
  std::vector<std::size_t> lengths;  // The numbers of plain numbers that occur; 0 for other text.

  [[nodiscard]] bool has_only(std::initializer_list<std::size_t> allowed) const {
    return std::ranges::all_of(lengths,
                               [&](std::size_t n) { return std::ranges::count(allowed, n) > 0; });
  }
};

Traits traits_of(std::span<const Record> sample) {
  Traits traits;
  std::size_t unsorted = 0;
  std::optional<std::uint64_t> index;
  for (const Record& record : sample) {
    if (!record.fault.empty() || record.header) continue;
    const Statement statement = split_statement(record.text);
    traits.any_label = traits.any_label || !statement.label.empty();
    traits.any_moves = traits.any_moves || !statement.moves.empty();
    traits.all_boards = traits.all_boards && names_board(statement.subject);
    const auto numbers = numbers_of(statement.subject).value_or(std::vector<std::uint64_t>{});
    // One bad cell must not change the kind of the whole table.
    if (numbers.empty() && !traits.lengths.empty() && !traits.all_boards) continue;
    traits.lengths.push_back(numbers.size());
    if (numbers.empty()) continue;
    unsorted += std::ranges::is_sorted(numbers, std::greater()) ? 0 : 1;
    traits.any_zero = traits.any_zero || std::ranges::count(numbers, 0) > 0;
    traits.counts_up = traits.counts_up && (!index || numbers[0] > *index);
    index = numbers[0];
  }
  traits.all_sorted = unsorted == 0;
  traits.mostly_sorted = 2 * unsorted < sample.size();
  return traits;
}

using Terms = std::map<int, std::uint64_t>;

Terms first_terms(std::span<const Record> sample, std::uint64_t last = 3) {
  Terms terms;
  for (const Record& record : sample) {
    const auto numbers =
        numbers_of(record.header ? fmt::to_string(fmt::join(record.cells, " ")) : record.text);
    if (numbers && numbers->size() == 2 && numbers->front() <= last) {
      terms[static_cast<int>(numbers->front())] = numbers->back();
    }
  }
  return terms;
}

/// The sequences that start with these terms, and that agree with the hints.
std::vector<TableForm> fitting_sequences(const Terms& terms, const TableHints& hints) {
  if (!terms.contains(1) || !terms.contains(2)) return {};
  // k x 1 has the Grundy value k - 1, and k x 2 has k P-positions.
  const auto side = [](std::uint64_t k) {
    return static_cast<int>(std::clamp<std::uint64_t>(k, 1, kMaxSide));
  };
  const std::pair<Field, int> candidates[] = {{Field::PPositions, side(terms.at(2))},
                                              {Field::PPositions, kSquares},
                                              {Field::PPositions, kNoBoards},
                                              {Field::Grundy, side(terms.at(1) + 1)},
                                              {Field::Grundy, kSquares},
                                              {Field::Period, kNoBoards},
                                              {Field::A029900, kNoBoards},
                                              {Field::A029901, kNoBoards},
                                              {Field::A029902, kNoBoards}};
  std::vector<TableForm> fitting;
  for (const auto& [field, rows] : candidates) {
    const TableKind kind = field == Field::PPositions ? TableKind::Counts
                           : field == Field::Grundy   ? TableKind::Grundy
                                                      : TableKind::Values;
    const TableForm form{kind, Layout::Sequence, rows, false, field};
    const auto fits = [&](const auto& term) {
      const bool has_no_board = term.first == 0 && form.field == Field::Grundy;
      return !has_no_board && hints.may_be_true(form.term(term.first), *form.field, term.second);
    };
    if (hints.kind.value_or(kind) == kind && hints.sequence_rows.value_or(rows) == rows &&
        std::ranges::all_of(terms, fits)) {
      fitting.push_back(form);
    }
  }
  return fitting;
}

TableForm form_without_header(std::span<const Record> sample, const TableHints& hints) {
  const Traits traits = traits_of(sample);
  const bool is_pairs = traits.has_only({2});
  if (has_values(hints.kind) || hints.sequence_rows) {
    const bool is_sequence = hints.sequence_rows || (is_pairs && traits.counts_up);
    const bool by_sides =
        traits.has_only({3}) && std::ranges::all_of(sample, [](const Record& r) {
          return r.fault.empty() && split_row(r.text, separator_of(r.text)).size() == 3;
        });
    return {hints.kind.value_or(TableKind::Counts), is_sequence ? Layout::Sequence
                                                    : by_sides  ? Layout::Sides
                                                                : Layout::Subjects};
  }
  if (hints.kind)
    return {*hints.kind,
            hints.kind == TableKind::WinningOpenings ? Layout::Sides : Layout::Subjects};
  if (traits.any_label) return {TableKind::Labelled};
  if (traits.any_moves) {
    const bool of_boards = traits.all_boards || (is_pairs && !traits.all_sorted);
    return of_boards ? TableForm{TableKind::WinningOpenings, Layout::Sides}
                     : TableForm{TableKind::Labelled};
  }
  if (traits.all_boards) {
    const auto has_bite = [](const Record& record) {
      return numbers_of(boost::replace_all_copy(record.text, "x", " "))
                 .value_or(std::vector<std::uint64_t>{})
                 .size() == 4;
    };
    if (std::ranges::any_of(sample, has_bite)) return {TableKind::WinningOpenings, Layout::Sides};
    ask_for_kind("the lines start with boards, but do not show what they say of them");
  }
  if (is_pairs && traits.counts_up &&
      (!traits.all_sorted || (first_terms(sample)[1] == 1 && first_terms(sample)[2] != 1))) {
    return {TableKind::Counts, Layout::Sequence};
  }
  const bool has_bites = traits.has_only({2, 4}) && !is_pairs;
  if ((has_bites && (hints.has_moves || !traits.any_zero || !traits.mostly_sorted)) ||
      (is_pairs && !traits.mostly_sorted)) {
    return {TableKind::WinningOpenings, Layout::Sides, kSquares, traits.all_sorted};
  }
  if (traits.mostly_sorted) return {TableKind::PPositions};
  ask_for_kind(fmt::format(
      "line {}: with no header, it is unclear what '{}' says, and --columns may be needed",
      sample.front().line, excerpt(sample.front().text)));
}

TableKind kind_of(const Header& header, std::span<const Record> sample) {
  const bool has_moves =
      header.has(Role::Moves) || header.has(Role::BiteRow) || header.has(Role::BiteCol);
  if (header.has(Role::Key)) return TableKind::Values;
  if (header.has(Role::Outcome)) return TableKind::Labelled;
  if (has_moves) {
    const bool of_boards = std::ranges::all_of(sample, [&](const Record& record) {
      return header.rows.empty() && (!header.has(Role::Position) || !record.fault.empty() ||
                                     names_board(record.cell(Role::Position)));
    });
    return of_boards ? TableKind::WinningOpenings : TableKind::Labelled;
  }
  if (header.has(Field::Grundy)) return TableKind::Grundy;
  if (header.has(Field::PPositions)) return TableKind::Counts;
  if (header.has(Role::Value)) return TableKind::Values;
  if (const auto other = header.find(Role::Other)) {
    ask_for_kind(
        fmt::format("it is unclear what the column '{}' holds", excerpt(header.names[*other])));
  }
  if (header.rows.empty() && !header.has(Role::Position)) {
    throw InputError(
        "the header has no column bite_row, and none with moves, counts or Grundy values");
  }
  return TableKind::PPositions;
}

TableForm form_with_header(const Header& header, std::span<const Record> sample,
                           const TableHints& hints) {
  if (header.has(Role::Index)) {
    const TableKind named = header.has(Field::Grundy) ? TableKind::Grundy : TableKind::Counts;
    return {hints.kind.value_or(named), Layout::Sequence};
  }
  if (header.is_numbered()) {
    if (has_values(hints.kind)) return {*hints.kind, Layout::Matrix};
    if (!hints.kind) ask_for_kind("the header only numbers the columns");
  }
  return {hints.kind ? *hints.kind : kind_of(header, sample)};
}

}  // namespace

TableForm find_form(const Header* header, std::span<const Record> sample, const TableHints& hints,
                    Notation notation) {
  if (notation == Notation::Grid) {
    if (hints.kind.value_or(TableKind::PPositions) == TableKind::PPositions)
      return {TableKind::PPositions};
    throw InputError("a file of grids can only be a list of P-positions");
  }
  TableForm form = header != nullptr ? form_with_header(*header, sample, hints)
                                     : form_without_header(sample, hints);
  if (has_values(form.kind))
    form.field = form.kind == TableKind::Counts ? Field::PPositions : Field::Grundy;
  if (form.layout != Layout::Sequence) {
    if (hints.sequence_rows) throw InputError("--rows and --squares are only for a b-file");
    return form;
  }
  const bool is_named = hints.kind || (header != nullptr && header->has(Role::Value));
  if (is_named && has_values(form.kind) && hints.sequence_rows) {
    form.sequence_rows = *hints.sequence_rows;
    return form;
  }
  TableHints known = hints;
  if (is_named) known.kind = form.kind;
  std::vector<TableForm> fitting = fitting_sequences(first_terms(sample), known);
  // A029900 and A029902 start alike. A file too short to tell two apart is true of both.
  constexpr std::uint64_t kEnoughTerms = 40;
  if (fitting.size() > 1) fitting = fitting_sequences(first_terms(sample, kEnoughTerms), known);
  if (!fitting.empty()) return fitting.front();
  throw InputError(
      "this is a sequence, but its first terms fit none that chomp knows: give --kind counts or "
      "--kind grundy, with --rows K for the boards Kxn or with --squares");
}

Subject TableForm::term(int n) const {
  if (sequence_rows == kNoBoards) return Index{{n}};
  const Box board{sequence_rows == kSquares ? n : sequence_rows, n};
  if (kind != TableKind::Counts) validate(board);
  return board;
}

std::optional<std::size_t> unnamed_result(const Header& header, const TableForm& form) {
  if (const auto index = header.find(Role::Index)) return 1 - *index;
  const bool is_missing = form.field ? !header.has(*form.field)
                                     : form.kind == TableKind::Labelled && !header.has_result();
  return is_missing && std::ranges::count(header.roles, Role::Other) == 1 ? header.find(Role::Other)
                                                                          : std::nullopt;
}

std::string describe(const TableForm& form, const Header* header) {
  constexpr const char* kPhrases[] = {"winning openings",
                                      "a list of P-positions",
                                      "positions with their outcomes or winning moves",
                                      "counts of P-positions",
                                      "Grundy values",
                                      "values"};
  std::string text = kPhrases[static_cast<int>(form.kind)];
  if (form.layout == Layout::Sequence) {
    if (form.kind == TableKind::Values) return "the terms of " + to_string(form.field.value());
    return text + (form.sequence_rows == kNoBoards ? " by their number of cells"
                   : form.sequence_rows == kSquares
                       ? " of the squares nxn"
                       : fmt::format(" of the boards {}xn", form.sequence_rows));
  }
  if (form.layout == Layout::Matrix) return text + ", with a line for each number of rows";
  if (form.may_be_positions) return text + "; if they are positions, give --kind p-positions";
  if (header != nullptr) return text + ", with " + describe(*header);
  return text + (form.layout == Layout::Sides ? ", a board first on each line" : "");
}

}  // namespace chomp::io
