// Streaming the P-positions of a solved box.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "chomp/analysis/solved_box.hpp"
#include "chomp/solver/table_scan.hpp"

namespace chomp {

/// Bounds for the first rows of `box`, from lists of least and greatest lengths. Throws InputError
/// if a list is longer than the box is high, or if a row is left no length.
std::vector<RowRange> row_ranges(Box box, const std::vector<int>& min, const std::vector<int>& max);

/// Produces the P-positions a block at a time, in constant memory. They come in lexicographic order
/// of the rows if the table holds the box as it was asked, and else of the columns. Of a square,
/// the positions of full width may come last, in the order of their columns.
class PositionStream {
 public:
  using Visit = std::function<void(std::span<const int>)>;

  /// `ranges` bounds the lengths of the first rows.
  explicit PositionStream(const SolvedBox& solved, std::vector<RowRange> ranges = {});

  /// Visits the next positions, if any, each padded with zeros to the box's rows. Returns false
  /// once there are no more.
  bool advance(const Visit& visit);

 private:
  void offer(std::span<const int> rows, bool transpose, const Visit& visit);

  SolvedBox solved_;
  Ranker ranker_;
  std::vector<RowRange> ranges_;        // Of the box's rows.
  std::vector<RowRange> table_ranges_;  // Of the table's rows, for skipping.
  std::vector<int> rows_;
  Rank next_ = 0;
  bool mirroring_ = false;  // In the second pass over a square.
};

void for_each_p_position(const SolvedBox& solved, const std::vector<RowRange>& ranges,
                         const PositionStream::Visit& visit);

}  // namespace chomp
