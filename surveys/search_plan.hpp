// Which boxes a search solves within its budgets, and in what order.
//
// All boards with the same rows come from one table, and a table is dropped when it is done. So a
// wider box has to start from nothing again. Cheap boards still come first, in rounds: each round
// may spend 32 times as much on a table as the one before. That repeats only a few percent.
#pragma once

#include <vector>

#include "chomp/search.hpp"
#include "solver/core/units.hpp"

namespace chomp {

class Workspace;
namespace storage {
class Journal;
}

struct SearchPlan {
  struct Step {
    Box box;
    Cost cost;
  };
  /// How far one number of rows gets.
  struct Reach {
    Box box;  ///< It has fewer columns than rows if not even the square is reached.
    SearchLimit limit = SearchLimit::Positions;
    Cost cost;  ///< Of its last step, or none.
    Cost next;  ///< Of the next wider box.
  };

  std::vector<Step> steps;
  std::vector<Reach> reaches;  ///< By rows.
};

SearchPlan plan_search(const Workspace& workspace, const storage::Journal& journal,
                       const SearchBudget& budget);

}  // namespace chomp
