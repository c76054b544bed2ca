#include "io/read/table_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <functional>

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
    if (!record.fault.empty() || has_open_quote(record.text)) continue;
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

/// The boards of one and two columns, or rows, are known in closed form. So the first three terms
/// tell the sequences apart.
std::optional<std::pair<TableKind, int>> name_sequence(std::span<const Record> sample) {
  std::array<std::optional<std::uint64_t>, 4> terms;
  for (const Record& record : sample) {
    const auto numbers = numbers_of(record.text);
    if (numbers && numbers->size() == 2 && numbers->front() < terms.size()) {
      terms[numbers->front()] = numbers->back();
    }
  }
  if (!terms[1] || !terms[2] || std::max(*terms[1], *terms[2]) >= kMaxSide) return std::nullopt;
  const auto first = static_cast<int>(*terms[1]);
  const auto second = static_cast<int>(*terms[2]);
  const auto grundy_of_two_by = [](int side) { return (3 * side - 1) / 2; };
  // k x 1 has one P-position and the Grundy value k - 1, and k x 2 has k P-positions.
  if (first == 1 && second == 2) {
    if (!terms[3]) return std::nullopt;
    if (terms[3] == grundy_of_two_by(3)) return std::pair(TableKind::Grundy, 2);
    return std::pair(TableKind::Counts, terms[3] == 3 ? 2 : kSquares);
  }
  if (first == 1 && second > 0) return std::pair(TableKind::Counts, second);
  if (second == grundy_of_two_by(first + 1)) return std::pair(TableKind::Grundy, first + 1);
  if (first == 0 && second == grundy_of_two_by(2)) return std::pair(TableKind::Grundy, kSquares);
  return std::nullopt;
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
      (!traits.all_sorted || name_sequence(sample) == std::pair(TableKind::Counts, 2))) {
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
  if (header.has(Role::Outcome)) return TableKind::Labelled;
  if (has_moves) {
    const bool of_boards = std::ranges::all_of(sample, [&](const Record& record) {
      return header.rows.empty() && (!header.has(Role::Position) || !record.fault.empty() ||
                                     names_board(record.cell(Role::Position)));
    });
    return of_boards ? TableKind::WinningOpenings : TableKind::Labelled;
  }
  if (header.has(Role::Grundy)) return TableKind::Grundy;
  if (header.has(Role::Count)) return TableKind::Counts;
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
    const TableKind named = header.has(Role::Grundy) ? TableKind::Grundy : TableKind::Counts;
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
  if (form.layout != Layout::Sequence) {
    if (hints.sequence_rows) throw InputError("--rows and --squares are only for a b-file");
    return form;
  }
  const bool is_named =
      hints.kind || (header != nullptr && (header->has(Role::Grundy) || header->has(Role::Count)));
  const auto guess = name_sequence(sample);
  const bool agrees = guess && (!is_named || guess->first == form.kind) &&
                      hints.sequence_rows.value_or(guess->second) == guess->second;
  if (!has_values(form.kind) || !(agrees || (is_named && hints.sequence_rows))) {
    throw InputError(
        "this is a sequence, but its first terms do not show which: give --kind counts or --kind "
        "grundy, with --rows K for the boards Kxn or with --squares");
  }
  if (!is_named) form.kind = guess->first;
  form.sequence_rows = hints.sequence_rows ? *hints.sequence_rows : guess->second;
  return form;
}

std::optional<std::size_t> result_column(const Header& header, TableKind kind) {
  const Role role = kind == TableKind::Counts   ? Role::Count
                    : kind == TableKind::Grundy ? Role::Grundy
                                                : Role::Outcome;
  if (kind == TableKind::WinningOpenings || kind == TableKind::PPositions) return std::nullopt;
  if (header.has(role)) return header.find(role);
  const bool has_moves = header.has(Role::Moves) || header.has(Role::BiteRow);
  if ((kind == TableKind::Labelled && has_moves) ||
      std::ranges::count(header.roles, Role::Other) != 1) {
    return std::nullopt;
  }
  return header.find(Role::Other);
}

std::string describe(const TableForm& form, const Header* header) {
  constexpr const char* kPhrases[] = {"winning openings", "a list of P-positions",
                                      "positions with their outcomes or winning moves",
                                      "counts of P-positions", "Grundy values"};
  std::string text = kPhrases[static_cast<int>(form.kind)];
  if (form.layout == Layout::Sequence) {
    return text + (form.sequence_rows == kSquares
                       ? " of the squares nxn"
                       : fmt::format(" of the boards {}xn", form.sequence_rows));
  }
  if (form.layout == Layout::Matrix) return text + ", with a line for each number of rows";
  if (form.may_be_positions) return text + "; if they are positions, give --kind p-positions";
  if (header == nullptr)
    return text + (form.layout == Layout::Sides ? ", a board first on each line" : "");
  Cells unread;
  const bool reads_moves =
      form.kind == TableKind::WinningOpenings || form.kind == TableKind::Labelled;
  for (std::size_t i = 0; i < header->names.size(); ++i) {
    const Role role = header->roles[i];
    const bool is_read = role <= Role::Index || (reads_moves && role <= Role::Moves) ||
                         result_column(*header, form.kind) == i;
    if (!is_read && !header->names[i].empty()) unread.push_back(header->names[i]);
  }
  text += ", with " + describe(*header);
  if (unread.empty()) return text;
  return fmt::format("{}; not checked: {}", text, excerpt(fmt::to_string(fmt::join(unread, ", "))));
}

}  // namespace chomp::io
