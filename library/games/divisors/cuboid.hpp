// Chomp in any number of dimensions. A bite removes every cell that is at or beyond it along all
// axes.
#pragma once

#include <cstdint>
#include <vector>

#include "chomp/monitor.hpp"
#include "chomp/position.hpp"

namespace chomp::divisors {

inline constexpr std::size_t kMaxCells = 512;
inline constexpr std::uint64_t kMaxCuboidPositions = 300'000'000;

/// 1-based coordinates. The poison is all ones.
using Cell = std::vector<int>;

/// Whether a bite at `bite` removes `cell`.
bool removes(const Cell& bite, const Cell& cell);

struct Cuboid {
  std::vector<int> sides;
  std::vector<Cell> bites{};  ///< Those made so far. None is the poison.

  [[nodiscard]] bool has(const Cell& cell) const;
  /// How many cells are left along `axis` from the poison.
  [[nodiscard]] int extent(std::size_t axis) const;
  /// The axes whose extent is more than 1.
  [[nodiscard]] std::vector<std::size_t> live_axes() const;
  /// Whether what is left is a smaller cuboid, and more than the poison. The player to move then
  /// wins.
  [[nodiscard]] bool is_whole() const;
  /// The cells that are left, sorted. Throws LimitError past kMaxCells.
  [[nodiscard]] std::vector<Cell> cells() const;
};

/// All winning bites, sorted, by solving every position within the cuboid. Throws LimitError at
/// once past kMaxCells or kMaxCuboidPositions, or past the memory of `resources`.
std::vector<Cell> search_cuboid(const Cuboid& cuboid, const Resources& resources = {});

}  // namespace chomp::divisors
