// Solving all positions with at most n cells. They are no shape, so the sieve cannot take them.
//
// The positions of one size form a layer, and no move stays within a layer. An N-position has only
// about two winning moves. So it is cheap to let each earlier P-position mark its parents in the
// layer, and what is left unmarked is P.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "chomp/monitor.hpp"
#include "solver/cells/partitions.hpp"
#include "solver/cells/tails.hpp"

namespace chomp::cells {

class Layers {
 public:
  /// Gets the number of winning moves of each rank from `first` on. Several threads call it.
  using Piece = std::function<void(Rank first, std::span<const std::uint8_t> moves)>;

  explicit Layers(int most_cells) : partitions_(most_cells), lists_(1) {}

  [[nodiscard]] const Partitions& partitions() const { return partitions_; }
  /// Solves the layer with one cell more than the last, and returns its number of P-positions. It
  /// is quicker with no `piece`.
  std::uint64_t solve_next(const Resources& resources, const Piece& piece = {});

  /// What all layers up to `cells` take.
  static double estimate_bytes(int cells, int threads);
  static double estimate_cpu_seconds(int cells);

 private:
  Partitions partitions_;
  Tails tails_;
  std::vector<std::vector<Rank>> lists_;  // The P-positions, by cells.
};

}  // namespace chomp::cells
