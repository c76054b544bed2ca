// Going through many boards unattended. Each table is solved, read and dropped again, and only a
// journal is left.
#pragma once

#include <functional>

#include "library/search/search_plan.hpp"
#include "storage/journal.hpp"

namespace chomp {

/// Reports each board within the budget once: first those of the journal, then each new one as soon
/// as it is known. Returns how far each number of rows is complete. The search keeps its
/// hold on a table if only the time has stopped it, or if the monitor or `report` throws. The next
/// search goes on with that table, or leaves it alone if it is past its bound on positions.
std::vector<SearchReach> search(Workspace& workspace, const SearchBudget& budget,
                                const std::function<void(const SearchedBoard&)>& report);

/// What search() would do. It writes nothing, and takes a limit on the disk at its word.
SearchPlan plan_search(const Workspace& workspace, SearchBudget budget);

}  // namespace chomp
