// Which boxes a search solves within its budgets, and in what order.
//
// All boards with the same rows come from one table, and a table is dropped when it is done. So a
// wider box has to start from nothing again. Cheap boards still come first, in rounds: each round
// may spend 32 times as much on a table as the one before. That repeats only a few percent.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "chomp/search.hpp"
#include "chomp/units.hpp"

namespace chomp {

class Workspace;
namespace storage {
class Journal;
class Store;
}  // namespace storage

/// A store may turn out this much larger than its estimate.
inline constexpr double kDiskMargin = 1.1;

struct SearchPlan {
  struct Step {
    Box box;
    Estimate cost;
    bool is_early_round = false;  ///< Whether a later step solves the same rows again.
  };

  std::vector<Step> steps;
  std::vector<SearchReach> reaches;  ///< By rows.

  /// The first step of those rows that have had the fewest `turns`, so that none takes all the
  /// time. If no step fits the time, the cheapest box that only the time rules out: what is solved
  /// of it serves the next search.
  [[nodiscard]] std::optional<Step> next(const std::multiset<int>& turns) const;
  /// How many numbers of rows have a step, and no more turns than `rows`. It is at least 1.
  [[nodiscard]] int rows_waiting(const std::multiset<int>& turns, int rows) const;
  /// Whether this search, or the same one run again, will widen the table of these rows.
  [[nodiscard]] bool goes_on_with(int rows) const;
};

/// The bytes, with the margin, of the table of these rows that only a search holds.
double disk_held_by_search(const storage::Store& store, int rows);

SearchPlan plan_search(const Workspace& workspace, const storage::Journal& journal,
                       const SearchBudget& budget);

/// For a box whose ranks fit.
bool is_within_positions(Box box, const SearchBudget& budget);

/// The last width that such a search need not solve again.
int done_to(const storage::Journal& journal, const SearchBudget& budget, int rows);

}  // namespace chomp
