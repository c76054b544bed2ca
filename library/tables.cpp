// The members of Solver that count, search and play.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "library/call.hpp"
#include "surveys/by_cells.hpp"
#include "surveys/p_positions.hpp"
#include "surveys/perfect_play.hpp"
#include "surveys/periods.hpp"
#include "surveys/search.hpp"
#include "surveys/stats.hpp"
#include "surveys/three_rows.hpp"

namespace chomp {

std::map<Box, std::uint64_t> Solver::count(const Position& shape) const {
  Call workspace(*this);
  return to_map(count_boards(workspace.provide(shape), workspace.resources()));
}

std::vector<CellCount> Solver::count_by_cells(int cells) const {
  std::vector<CellCount> counts;
  chomp::count_by_cells(cells, Workspace(resources_).resources(),
                        [&](const CellCount& count) { counts.push_back(count); });
  return counts;
}

std::vector<SearchReach> Solver::search(
    const SearchBudget& budget, const std::function<void(const SearchedBoard&)>& report) const {
  if (budget.fewest_rows < 1 || budget.most_rows < budget.fewest_rows ||
      budget.most_rows > SearchBudget::kMostRows) {
    throw InputError(fmt::format("the rows must be a range within 1-{}", SearchBudget::kMostRows));
  }
  if (!(budget.positions > 0 && budget.seconds > 0 && budget.disk > 0) ||
      (std::isinf(budget.positions) && std::isinf(budget.seconds) && std::isinf(budget.disk))) {
    throw InputError("a search needs a budget above 0, of positions, time or disk");
  }
  Call workspace(*this);
  const auto pass_on = [&](const SolvedBoard& solved) {
    report({solved.board, solved.openings, solved.tally.count, solved.tally.digest});
  };
  std::vector<SearchReach> reaches;
  for (const auto& reach : chomp::search(workspace, budget, pass_on))
    reaches.push_back({reach.box, reach.limit});
  return reaches;
}

std::vector<MoveCount> Solver::stats(const Scope& scope, bool by_cells) const {
  Workspace workspace(resources_);
  if (const int* const cells = std::get_if<int>(&scope))
    return move_counts(*cells, by_cells, workspace.resources());
  return move_counts(workspace, std::get<Position>(scope), by_cells);
}

void Solver::for_each_with_moves(const Scope& scope, int min_moves, const VisitMoves& visit) const {
  Workspace workspace(resources_);
  if (const int* const cells = std::get_if<int>(&scope)) {
    chomp::for_each_with_moves(*cells, min_moves, workspace.resources(), visit);
  } else {
    chomp::for_each_with_moves(workspace, std::get<Position>(scope), min_moves, visit);
  }
}

std::vector<Turn> Solver::line(const Position& start, bool shortest) const {
  Call workspace(*this);
  if (shortest) Remoteness::require_reach(workspace, start);
  Engine engine(workspace, shortest ? HUGE_VAL : 0);
  std::vector<Turn> turns;
  play_line(engine, start, [&](const Turn& turn) { turns.push_back(turn); });
  return turns;
}

std::vector<std::pair<Bite, Answer>> Solver::strategy(const Position& start) const {
  Call workspace(*this);
  std::vector<std::pair<Bite, Answer>> replies;
  for_each_reply(workspace, start,
                 [&](Bite bite, const Answer& left) { replies.emplace_back(bite, left); });
  return replies;
}

std::vector<int> Solver::remoteness(const std::vector<Position>& positions) const {
  Workspace workspace(resources_);
  return remoteness_values(workspace, positions);
}

std::map<Box, std::uint64_t> Solver::remoteness_table(const Position& shape) const {
  Workspace workspace(resources_);
  return to_map(chomp::remoteness_table(workspace, shape));
}

std::vector<Period> Solver::periods(const std::vector<std::vector<int>>& lower_rows) const {
  return periods_of(lower_rows, Workspace(resources_).resources());
}

std::vector<Period> Solver::periods_within(const Position& shape) const {
  std::vector<Period> found;
  for_each_period(shape, Workspace(resources_).resources(),
                  [&](const Period& period) { found.push_back(period); });
  return found;
}

std::vector<Period> Solver::three_rows(int last) const {
  if (last < 0) throw InputError("a third row cannot be negative");
  std::vector<Period> found;
  for_each_third_row(
      last, [&](const ThirdRow& row) { found.push_back(period_of({row.length}, row)); },
      Workspace(resources_).resources());
  return found;
}

}  // namespace chomp
