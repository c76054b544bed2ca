// Probing a table. Decoding a block costs as much as a hundred probes of a decoded one, so the
// blocks are kept.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "solver/table/table.hpp"

namespace chomp {

/// For one thread. It sees the table as far as it was solved when the reader was made.
class TableReader {
 public:
  TableReader(std::shared_ptr<const Table> table, std::size_t cache_bytes);

  /// Its shape holds every solved rank.
  [[nodiscard]] const Ranker& ranker() const { return ranker_; }
  [[nodiscard]] Rank solved() const { return solved_; }

  /// For rank < solved().
  bool is_p(Rank rank) { return skip_n(rank) == rank; }
  /// The first P-position from `rank` < solved() on, or the end of its block if that comes first.
  Rank skip_n(Rank rank);

 private:
  const Block& block_at(Rank rank);

  std::shared_ptr<const Table> table_;
  Rank solved_;
  Ranker ranker_;
  std::size_t capacity_;
  std::size_t bytes_ = 0;
  std::map<Rank, Block> blocks_;  // By the end of their span.
  // Searching blocks_ took a third of a query. So each run of 65,536 ranks has a slot here, with
  // the block that was last found for it.
  std::vector<const Block*> hints_;
};

}  // namespace chomp
