// Telling what kind of table a file holds, from its header or else from its first lines.
#pragma once

#include <functional>
#include <span>

#include "io/read/listed.hpp"
#include "io/read/sheet.hpp"

namespace chomp::io {

/// For --kind, in the order of TableKind.
inline const std::vector<std::string> kTableKinds{"openings", "p-positions", "labelled", "counts",
                                                  "grundy"};

/// What the user has said of a table.
struct TableHints {
  std::optional<TableKind> kind{};
  bool has_moves = false;  ///< An option says how moves are written.
  /// The rows of the boards of a sequence, or kSquares.
  std::optional<int> sequence_rows{};
  /// Whether a field has that value, or may have. The first terms of a sequence tell which it is.
  std::function<bool(const Subject&, Field, std::uint64_t)> may_be_true = [](auto&&...) {
    return false;
  };
};
inline constexpr int kSquares = 0;
inline constexpr int kNoBoards = -1;  ///< For a sequence whose index is no width.

struct TableForm {
  enum class Layout {
    Subjects,  ///< A line starts with a position, or with a board like 8x10.
    Sides,     ///< It starts with the rows and the columns of a board, as two numbers.
    Sequence,  ///< It has an index and a value, as in a b-file.
    Matrix,    ///< It has a number of rows, and then a value for each number of columns.
  };

  TableKind kind = TableKind::WinningOpenings;
  Layout layout = Layout::Subjects;
  int sequence_rows = kSquares;
  bool may_be_positions = false;  ///< It is taken for openings, but could be a list of positions.
  std::optional<Field> field{};   ///< That of a value with no name.

  /// What the term n of the sequence is about.
  [[nodiscard]] Subject term(int n) const;
};

/// `sample` is the start of the table, and `header` its header or null. Throws InputError, naming
/// the option that would tell, if they leave it unclear.
TableForm find_form(const Header* header, std::span<const Record> sample, const TableHints& hints,
                    Notation notation);

/// The column that has the table's label or value, if its name does not say so.
std::optional<std::size_t> unnamed_result(const Header& header, const TableForm& form);

/// "a list of P-positions, with each position from the columns a, b, c".
std::string describe(const TableForm& form, const Header* header);

}  // namespace chomp::io
