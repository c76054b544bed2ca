// The library, as <chomp/chomp.hpp>. Every program of the project is built on it. Failures are the
// exceptions of error.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "chomp/answer.hpp"
#include "chomp/board_grid.hpp"
#include "chomp/cluster.hpp"
#include "chomp/device.hpp"
#include "chomp/error.hpp"
#include "chomp/figures.hpp"
#include "chomp/games.hpp"
#include "chomp/monitor.hpp"
#include "chomp/position.hpp"
#include "chomp/proof.hpp"
#include "chomp/search.hpp"
#include "chomp/store.hpp"
#include "chomp/tables.hpp"
#include "chomp/units.hpp"
#include "chomp/version.hpp"

#pragma GCC visibility push(default)
namespace chomp {

class SolverState;

/// $CHOMP_DB, else ./chomp.db.
std::filesystem::path default_store();

/// If one is given, it takes each line of a list as soon as that is known, and the list that is
/// returned stays empty.
template <typename Line>
using Sink = std::function<void(const Line&)>;

/// Answers from one store, which is made when something is first solved. Any thread may call any
/// member, and queries run side by side. Only one call at a time can write a store.
///
/// A Shape is made from a Box, a Position or {rows, cols}.
class Solver {
 public:
  explicit Solver(std::filesystem::path store = default_store(), Resources resources = {},
                  Device device = {});

  [[nodiscard]] const std::filesystem::path& store() const;

  // Boxes and shapes: library/boxes.cpp. Each solves and stores what is missing.

  /// Solves every position within `shape`, and holds it in the store until it is dropped.
  Summary solve(const Shape& shape, SolveOptions options = {}) const;
  /// The dry run of that. It takes the resources, and `free_disk` if that is given, at their word.
  [[nodiscard]] Plan plan(const Shape& shape, SolveOptions options = {},
                          std::optional<std::uint64_t> free_disk = {}) const;
  /// The winning openings of every board within `shape`.
  [[nodiscard]] Openings table(const Shape& shape, SolveOptions options = {}) const;
  /// The number of P-positions of every board within `shape`.
  [[nodiscard]] BoardGrid<std::uint64_t> count(const Shape& shape, SolveOptions options = {}) const;
  /// The P-positions within `shape`, read in constant memory.
  [[nodiscard]] PositionSource p_positions(const Shape& shape, const RowBounds& bounds = {}) const;
  /// The openings within `box` from the store, or from the record unless solving is instant.
  [[nodiscard]] Atlas atlas(Box box) const;

  /// Every node of a cluster calls it with the same box, and gets the whole result. Unless
  /// network.failed_together(), an exception leaves the others waiting.
  cluster::Result solve_jointly(Box box, cluster::Network& network,
                                const cluster::Options& options = {}) const;

  // The same, by the names for a shape that is given as a Position.
  Summary solve_within(const Position& shape) const { return solve(shape); }
  [[nodiscard]] Openings table_within(const Position& shape) const { return table(shape); }
  [[nodiscard]] PositionSource p_positions_within(const Position& shape) const {
    return p_positions(shape);
  }
  [[nodiscard]] BoardGrid<std::uint64_t> grundy_table_within(const Position& shape) const {
    return grundy_table(shape);
  }

  // Positions: library/positions.cpp. None of these changes the store.

  /// Takes a few seconds at most, unless the options allow more.
  [[nodiscard]] Answer query(const Position& position, QueryOptions options = {}) const;
  /// The remedy of that answer.
  [[nodiscard]] std::optional<Advice> advise(const Position& position) const {
    return query(position).remedy;
  }
  /// The cheapest solve that would answer any position, known or not.
  [[nodiscard]] Advice cheapest_solve(const Position& position) const;
  /// Answers "?,7,4,2".
  [[nodiscard]] FilledRow fill_row(const Pattern& pattern, QueryOptions options = {}) const;

  // Perfect play: the same file. Each throws LimitError if a position is out of reach.

  /// The engine's move. It hurries to win or delays a loss, where that takes about a second.
  [[nodiscard]] Turn turn_at(const Position& position, QueryOptions options = {}) const;
  /// A game to the poison. With `shortest`, the winner hurries and the loser delays. If that is out
  /// of reach at first, a remark says so.
  std::vector<Turn> line(const Position& start, bool shortest = false,
                         const Sink<Turn>& sink = {}) const;
  /// Each move from a P-position, with the answer for what it leaves.
  std::vector<std::pair<Bite, Answer>> strategy(
      const Position& start, const Sink<std::pair<Bite, Answer>>& sink = {}) const;

  // The store: library/store.cpp.

  /// Throws StoreError if something else is at its path.
  [[nodiscard]] bool has_store() const;
  /// Throws StoreError if there is no store.
  [[nodiscard]] StoreInfo info() const;
  /// Element r - 1 is the width of the widest stored board of r rows, up to the last square.
  [[nodiscard]] std::vector<int> solved_widths() const;
  /// The openings of those boards, up to that width.
  [[nodiscard]] Atlas stored_atlas(int last_col = kMaxSide) const;
  /// Gives up the hold on `shape`. Throws InputError if there is none.
  Dropped drop(const Shape& shape, const DropOptions& options = {}) const;
  /// Copies `shapes` from another store, or else all that it holds. It writes nothing, and throws,
  /// if that store lacks one or disagrees on a value.
  std::vector<Copied> copy(const std::filesystem::path& from, const std::vector<Shape>& shapes = {},
                           bool dry_run = false) const;
  /// Reports each board within the budget, as soon as it is known. It keeps a journal, and resumes.
  std::vector<SearchReach> search(const SearchBudget& budget,
                                  const Sink<SearchedBoard>& report) const;
  /// The dry run of that. It takes the resources and the budget's disk at their word.
  [[nodiscard]] std::vector<SearchReach> plan_search(const SearchBudget& budget) const;

  // Values and counts: library/values.cpp. They are computed afresh, with no store. Each throws
  // LimitError at once if it is out of reach.

  /// Positions are valued in one pass where that is quicker.
  [[nodiscard]] std::vector<int> grundy(const std::vector<Position>& positions) const;
  [[nodiscard]] BoardGrid<std::uint64_t> grundy_table(const Shape& shape) const;
  /// The number of moves in the shortest game.
  [[nodiscard]] std::vector<int> remoteness(const std::vector<Position>& positions) const;
  [[nodiscard]] BoardGrid<std::uint64_t> remoteness_table(const Shape& shape) const;
  /// These two only throw, so that one position need not spoil a batch.
  void require_grundy(const Position& position) const;
  void require_remoteness(const Position& position) const;

  /// A line for each number of cells from 1 on.
  std::vector<CellCount> count_by_cells(int cells, const Sink<CellCount>& sink = {}) const;
  /// How many positions have 0, 1, 2, ... winning moves.
  [[nodiscard]] std::vector<MoveCount> stats(const Scope& scope, bool by_cells = false) const;
  /// Visits each position with at least `min_moves` winning moves, and gives their number.
  void for_each_with_moves(const Scope& scope, int min_moves,
                           const std::function<void(const Position&, int)>& visit) const;

  /// With the rows below the second fixed. Those rows may be none.
  [[nodiscard]] std::vector<Period> periods(const std::vector<std::vector<int>>& lower_rows) const;
  [[nodiscard]] std::vector<Period> periods_within(const Shape& shape) const;
  /// For each third row from 0 to `last`, by a method that reaches much further.
  std::vector<Period> three_rows(int last, const Sink<Period>& sink = {}) const;
  /// Of 3x1 to 3x`last`, by that method.
  [[nodiscard]] Atlas three_row_openings(int last) const;
  /// The positions with one third row, of at most 1,000.
  [[nodiscard]] ThreeRowSheet three_row_sheet(int third_row) const;
  /// The terms 0 to `last` of one of the OEIS sequences "A029899" to "A029902".
  [[nodiscard]] std::vector<std::uint64_t> three_row_sequence(const std::string& name,
                                                              int last) const;

  // Checking: library/checks.cpp. A wrong value is a result, and not an exception.

  /// Recomputes the named claims of the catalogue(). With no names: the quick ones, or `all`.
  std::vector<std::pair<Claim, Verdict>> verify(
      const std::vector<std::string>& names = {}, bool all = false,
      const Sink<std::pair<Claim, Verdict>>& sink = {}) const;
  /// How long that takes for one claim.
  [[nodiscard]] double seconds_to_verify(const Claim& claim) const;
  [[nodiscard]] FileReport verify_file(const std::filesystem::path& file,
                                       const FileOptions& options = {},
                                       const FileWatcher& watcher = {}) const;
  /// The openings that a file lists, taken on trust.
  [[nodiscard]] Atlas read_atlas(const std::filesystem::path& file) const;
  /// The store's bytes, and its values against the rules.
  [[nodiscard]] std::vector<CheckResult> check(const CheckOptions& options = {}) const;
  /// A stored position, its children and the replies to its winning moves.
  [[nodiscard]] CheckResult check_position(const Position& position) const;
  /// A stored shape against a second solve, of its transpose.
  [[nodiscard]] CheckResult check_transposed(const Shape& shape) const;

  // The related games: library/games.cpp. games.hpp has the others.

  /// The winning moves of Schuh's divisor game, rising. Numbers are text, like "360" or "2^7*3^9".
  [[nodiscard]] std::vector<std::string> winning_divisors(
      const std::string& number, const std::vector<std::string>& named = {},
      QueryOptions options = {}) const;
  /// The winning openings of Chomp in any number of dimensions. The poison is all ones.
  [[nodiscard]] std::vector<std::vector<int>> cuboid_openings(const std::vector<int>& sides) const;

 private:
  std::shared_ptr<SolverState> state_;
};

/// The record: the openings that the project has solved and built in, both ways round.
const Openings& recorded_openings();
/// The part of the record that has been proved from the rules: each board within this shape.
const Shape& proved_record();

}  // namespace chomp
#pragma GCC visibility pop
