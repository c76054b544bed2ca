// Which boxes a search solves within its budgets, and in what order.
//
// All boards with the same rows come from one table, and a table is dropped when it is done. So a
// wider box has to start from nothing again. Cheap boards still come first, in rounds: each round
// may spend 32 times as much on a table as the one before. That repeats only a few percent.
#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "solver/core/units.hpp"

namespace chomp {

class Workspace;
namespace storage {
class Journal;
}

struct SearchBudget {
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

  int fewest_rows = 1;
  int most_rows = 1;
  double positions = kUnlimited;  ///< Of one board.
  double seconds = kUnlimited;
  double disk = kUnlimited;  ///< What the search may add to the store at any one time.
  bool keeps_tables = false;
};

/// What keeps a search from the next board.
enum class SearchLimit { Positions, Time, Disk, Memory, Size };

/// "positions", "time", "disk", "memory" or "size".
std::string_view to_string(SearchLimit limit);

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
