// The installed library, as <chomp/chomp.hpp>. Failures are the exceptions of error.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "chomp/answer.hpp"
#include "chomp/board_grid.hpp"
#include "chomp/device.hpp"
#include "chomp/error.hpp"
#include "chomp/monitor.hpp"
#include "chomp/position.hpp"

namespace chomp {

/// Such as "1.0.0".
std::string_view version();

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

  [[nodiscard]] const std::filesystem::path& store() const { return store_; }

 private:
  struct Shared;

  std::filesystem::path store_;
  Resources resources_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace chomp
