#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

#include "library/checks/claims/kinds.hpp"
#include "library/tables/by_cells.hpp"
#include "library/tables/periods.hpp"
#include "library/tables/remoteness.hpp"
#include "library/tables/stats.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/reference/rules.hpp"

namespace chomp {
namespace {

// For the kinds that go by cells, the box is 1 by the most cells.

Facts p_by_cells(Workspace& workspace, Box box) {
  Facts facts;
  count_by_cells(box.cols, workspace.resources(), [&](const CellCount& count) {
    facts.emplace_back(std::to_string(count.cells), std::to_string(count.p_positions));
  });
  return facts;
}

double layer_seconds(Box box) {
  return cells::Layers::estimate_cpu_seconds(box.cols);
}

/// Each position adds the `weight` of its number of winning moves.
ClaimKind weighted_by_cells(int (*weight)(int)) {
  const auto compute = [weight](Workspace& workspace, Box box) {
    std::map<int, std::uint64_t> sums;
    for (const MoveCount& count : move_counts(box.cols, true, workspace.resources())) {
      sums[count.cells] += count.positions * weight(count.winning_moves);
    }
    Facts facts;
    for (const auto& [size, sum] : sums)
      facts.emplace_back(std::to_string(size), std::to_string(sum));
    return facts;
  };
  return {compute, false, layer_seconds};
}

Facts lower_row_periods(Workspace& workspace, Box box) {
  Facts facts;
  for_each_period(box, workspace.resources(), [&](const Period& period) {
    facts.emplace_back(fmt::to_string(fmt::join(period.lower_rows, ",")),
                       std::to_string(period.period));
  });
  return facts;
}

/// A position has one more than its least even child, or else than its greatest child.
Facts remoteness_exceptions(Workspace& workspace, Box box) {
  const Remoteness remoteness(workspace, box);
  const reference::Numbering numbering(box.rows, box.cols);
  std::vector<int> values(numbering.count());
  Facts facts;
  for (std::uint64_t number = 1; number < values.size(); ++number) {
    const reference::Rows rows = numbering.position(number);
    int least_even = INT_MAX;
    int greatest = -1;
    reference::any_child(numbering, rows, [&](std::uint64_t child) {
      if (values[child] % 2 == 0) least_even = std::min(least_even, values[child]);
      greatest = std::max(greatest, values[child]);
      return false;
    });
    values[number] = 1 + std::min(least_even, greatest);
    if (const Position position(rows); remoteness.of(position) != values[number]) {
      facts.emplace_back(to_string(position), "differs");
    }
  }
  return facts;
}

}  // namespace

ClaimKinds table_kinds() {
  const auto brief = [](Box) { return cost::kBriefClaimSeconds; };
  return {
      {"p_by_cells", {p_by_cells, false, layer_seconds}},
      {"one_move_by_cells", weighted_by_cells([](int moves) { return moves == 1 ? 1 : 0; })},
      {"several_moves_by_cells", weighted_by_cells([](int moves) { return moves > 1 ? 1 : 0; })},
      {"moves_by_cells", weighted_by_cells([](int moves) { return moves; })},
      {"lower_row_periods", {lower_row_periods, true, brief}},
      {"remoteness_exceptions", {remoteness_exceptions, false, brief}},
  };
}

}  // namespace chomp
