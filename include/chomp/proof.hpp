// What is asked and found in verifying published results, users' tables and stores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "chomp/position.hpp"

#pragma GCC visibility push(default)
namespace chomp {

// Published results.

/// Named values, such as {"8x10", "(4,9) (5,6)"}.
using Facts = std::vector<std::pair<std::string, std::string>>;

struct Claim {
  std::string name;
  std::string statement;
  std::string source;
  std::string kind;        ///< What to compute.
  std::vector<Box> boxes;  ///< On which boxes.
  bool is_long = false;    ///< Left out of a default run.
  Facts expected;
};

struct Verdict {
  Facts computed;
  std::vector<std::string> differences;  ///< Empty if the claim holds.
  double seconds = 0;
};

const std::vector<Claim>& catalogue();

// Users' tables.

enum class TableKind {
  WinningOpenings,  ///< Boards with their winning moves.
  PPositions,       ///< Positions, all of which are P.
  Labelled,         ///< Positions with their outcome, their winning moves or both.
  Counts,           ///< Boards or shapes with their number of P-positions.
  Grundy,           ///< Boards or positions with their Grundy value.
  Values,           ///< Anything else that has a header: digests, remoteness, periods.
};

/// What a line is about if that is no position: a number of cells, the lower rows of a period, or
/// the index of a term.
struct Index {
  std::vector<int> numbers;
  auto operator<=>(const Index&) const = default;
};
std::string to_string(const Index& index);

/// A board is not spelled out, since it may have a million rows.
using Subject = std::variant<Box, Position, Index>;

/// The way in which a table writes a move. On 3x5, all of these are the move (3,4):
///
///     X # # # #      (2,3) zero-based        (1,4) with the poison at the bottom left
///     # # # # #      (4,3) transposed        (3,2) with it at the top right
///     # # # * *      (1,2) as the bite's size, or with the poison at the bottom right
struct Convention {
  enum class Corner { TopLeft, BottomLeft, TopRight, BottomRight };

  bool zero_based = false;  ///< Rows and columns count from 0.
  bool transposed = false;  ///< The column comes first.
  Corner poison = Corner::TopLeft;
  bool bite_size = false;  ///< The height and the width of what is eaten, in place of a cell.
  bool operator==(const Convention&) const = default;
};

/// Each is like the option of `chomp verify --file` with that name.
struct FileOptions {
  std::optional<TableKind> kind{};
  std::string notation = "rows";
  std::string columns{};
  std::optional<int> rows{};  ///< Of the boards of a b-file; 0 for the squares.
  Convention convention{};
  std::optional<Position> complete{};
  std::size_t min_moves = 1;
};

struct Finding {
  enum class Kind {
    Wrong,    ///< A wrong value. Or a listed move does not win, and a winning one is not listed.
    Extra,    ///< A listed move does not win, and all winning ones are listed.
    Missing,  ///< A winning move of a mentioned subject is not listed.
    LeftOut,  ///< A subject that is not mentioned.
    Unknown,  ///< The subject is out of reach. Or `listed` is "unknown": the line claims nothing.
  };
  Kind kind;
  Subject subject;
  std::size_t line = 0;        ///< 0 for one that is left out.
  std::optional<Bite> bite{};  ///< If it is about a move: 1-based, the row first.
  std::string listed{};        ///< If it is about an outcome or a number.
  std::string computed{};
};

/// "wrong", "extra", "missing", "left out" or "unknown".
std::string_view to_string(Finding::Kind kind);

struct Audit {
  std::size_t subjects = 0;
  std::size_t mismatches = 0;
  std::size_t unknown = 0;
  /// Another convention under which nothing that is listed would be amiss.
  std::optional<Convention> suggestion;
  std::size_t claims = 0;  ///< The outcomes, moves and values that were compared.
};

/// A table is right if it has subjects, but no mismatches and nothing unknown.
struct FileReport {
  std::string reading;  ///< How the file was understood.
  Audit audit;
  std::vector<Finding> findings;
  TableKind kind = TableKind::WinningOpenings;
  std::vector<std::string> unchecked_columns{};  ///< Those that chomp cannot compute.
  std::size_t skipped_titles = 0;
};

/// For a caller who shows the check of a file as it goes. Each member may be empty.
struct FileWatcher {
  std::function<void(const FileReport&)> begin{};  ///< Gets the reading and the kind.
  std::function<void(const Finding&)> finding{};   ///< It takes them in place of the report.
};

// Stores.

struct CheckOptions {
  std::uint64_t samples = 1000;  ///< Of each outcome, in each table.
  std::uint64_t seed = 1;
  bool full = false;    ///< Every position, in place of samples.
  double seconds = 60;  ///< Beside samples, what takes about this long is proved.
};

struct CheckResult {
  /// "bytes", "digest", "samples", "full", "position" or "transposed". Or "unproved", which passes,
  /// and names what has only been sampled.
  std::string check;
  std::string scope;  ///< The shape or position.
  std::uint64_t checked = 0;
  bool passed = false;
  std::string detail;  ///< What was done, or the fault.
};

}  // namespace chomp
#pragma GCC visibility pop
