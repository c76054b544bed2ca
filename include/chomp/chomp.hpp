// The installed library, as <chomp/chomp.hpp>. Failures are the exceptions of error.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "chomp/answer.hpp"
#include "chomp/board_grid.hpp"
#include "chomp/device.hpp"
#include "chomp/error.hpp"
#include "chomp/games.hpp"
#include "chomp/monitor.hpp"
#include "chomp/position.hpp"
#include "chomp/proof.hpp"
#include "chomp/search.hpp"
#include "chomp/store.hpp"
#include "chomp/tables.hpp"
#include "chomp/version.hpp"

namespace chomp {

/// $CHOMP_DB, else ./chomp.db.
std::filesystem::path default_store();

/// Neither count includes the empty board.
struct Summary {
  Box box;  ///< For a shape, the box around it.
  std::uint64_t positions = 0;
  std::uint64_t p_positions = 0;
  std::uint64_t digest = 0;
};

/// Gives the next position on each call, and then nothing. For one thread at a time.
using PositionSource = std::function<std::optional<Position>()>;

/// Answers from one store, which is made when something is first solved. Any thread may call any
/// member, but only one solve at a time may write a store.
class Solver {
 public:
  explicit Solver(std::filesystem::path store = default_store(), Resources resources = {});
  /// The same, with solves on `device`.
  Solver(std::filesystem::path store, Resources resources, Device device);

  /// Solves and stores every position that fits `box`, less what the store holds already.
  Summary solve(Box box) const;
  /// The winning openings of every board within `box`. Solves what is missing.
  [[nodiscard]] BoardGrid<std::vector<Bite>> table(Box box) const;
  /// The P-positions of `box`, read in constant memory. Solves what is missing.
  [[nodiscard]] PositionSource p_positions(Box box) const;

  /// Never changes the store, and takes about a second at most. It sees the boxes that were solved
  /// since the last call, by this process or another.
  [[nodiscard]] Answer query(const Position& position) const;
  /// The cheapest solve, and what is proved without it. Nothing if query() knows the position.
  [[nodiscard]] std::optional<Advice> advise(const Position& position) const;

  /// Grundy values are computed afresh, in one pass where that is quicker.
  [[nodiscard]] std::vector<int> grundy(const std::vector<Position>& positions) const;
  [[nodiscard]] BoardGrid<std::uint64_t> grundy_table(Box box) const;

  // The same for a shape: all positions that fit within a given one, and the boards among them.

  Summary solve_within(const Position& shape) const;
  [[nodiscard]] std::map<Box, std::vector<Bite>> table_within(const Position& shape) const;
  [[nodiscard]] PositionSource p_positions_within(const Position& shape) const;
  [[nodiscard]] std::map<Box, std::uint64_t> grundy_table_within(const Position& shape) const;

  // Counting. Only count() and search() change the store.

  /// The number of P-positions of every board within `shape`. Solves what is missing.
  [[nodiscard]] std::map<Box, std::uint64_t> count(const Position& shape) const;
  /// A line for each number of cells from 1 on.
  [[nodiscard]] std::vector<CellCount> count_by_cells(int cells) const;
  /// Reports each board within the budget, as soon as it is known. It keeps a journal, and resumes.
  std::vector<SearchReach> search(const SearchBudget& budget,
                                  const std::function<void(const SearchedBoard&)>& report) const;

  /// How many positions have 0, 1, 2, ... winning moves.
  [[nodiscard]] std::vector<MoveCount> stats(const Scope& scope, bool by_cells = false) const;
  /// Visits each position with at least `min_moves` winning moves, and gives their number.
  void for_each_with_moves(const Scope& scope, int min_moves,
                           const std::function<void(const Position&, int)>& visit) const;

  // Perfect play. Each throws LimitError if a position is out of reach.

  /// A game to the poison. With `shortest`, the winner hurries and the loser delays.
  [[nodiscard]] std::vector<Turn> line(const Position& start, bool shortest = false) const;
  /// Each move from a P-position, with the answer for what it leaves.
  [[nodiscard]] std::vector<std::pair<Bite, Answer>> strategy(const Position& start) const;
  /// The number of moves in the shortest game.
  [[nodiscard]] std::vector<int> remoteness(const std::vector<Position>& positions) const;
  [[nodiscard]] std::map<Box, std::uint64_t> remoteness_table(const Position& shape) const;

  // Periods, with the rows below the second fixed. Those rows may be none.

  [[nodiscard]] std::vector<Period> periods(const std::vector<std::vector<int>>& lower_rows) const;
  [[nodiscard]] std::vector<Period> periods_within(const Position& shape) const;
  /// For each third row from 0 to `last`, by a method that reaches much further.
  [[nodiscard]] std::vector<Period> three_rows(int last) const;

  // Checking. A wrong value is a result, and not an exception.

  /// Recomputes the named claims of the catalogue(). With no names: the quick ones, or `all`.
  [[nodiscard]] std::vector<std::pair<Claim, Verdict>> verify(
      const std::vector<std::string>& names = {}, bool all = false) const;
  [[nodiscard]] FileReport verify_file(const std::filesystem::path& file,
                                       const FileOptions& options = {},
                                       const FileWatcher& watcher = {}) const;
  /// The store's bytes, and its values against the rules.
  [[nodiscard]] std::vector<CheckResult> check(const CheckOptions& options = {}) const;
  /// A stored position, its children and the replies to its winning moves.
  [[nodiscard]] CheckResult check_position(const Position& position) const;
  /// A stored shape against a second solve, of its transpose.
  [[nodiscard]] CheckResult check_transposed(const Position& shape) const;

  // The related games. games.hpp has the others.

  /// The winning moves of Schuh's divisor game, rising. Numbers are text, like "360" or "2^7*3^9".
  [[nodiscard]] std::vector<std::string> winning_divisors(
      const std::string& number, const std::vector<std::string>& named = {}) const;
  /// The winning openings of Chomp in any number of dimensions. The poison is all ones.
  [[nodiscard]] std::vector<std::vector<int>> cuboid_openings(const std::vector<int>& sides) const;

  [[nodiscard]] const std::filesystem::path& store() const { return store_; }

 private:
  struct Shared;
  class Call;

  std::filesystem::path store_;
  Resources resources_;
  std::shared_ptr<Shared> shared_;
};

// Figures, as SVG. Each throws LimitError past 100,000 cells or boards.

/// A position with its winning moves. Throws InputError if they are unknown.
std::string draw_position(const Answer& answer);
/// Boards, shaded by their number of winning openings.
std::string draw_atlas(const std::map<Box, std::vector<Bite>>& boards);

}  // namespace chomp
