// The members of Solver that compute values and counts, with no store.
#include <boost/algorithm/string/case_conv.hpp>

#include "library/call.hpp"
#include "library/tables/by_cells.hpp"
#include "library/tables/grundy.hpp"
#include "library/tables/periods.hpp"
#include "library/tables/stats.hpp"
#include "library/tables/three_rows.hpp"

namespace chomp {

std::vector<int> Solver::grundy(const std::vector<Position>& positions) const {
  return grundy_values(positions, Call(*state_, false).resources());
}

BoardGrid<std::uint64_t> Solver::grundy_table(const Shape& shape) const {
  validate(shape.bounds());
  return chomp::grundy_table(shape, Call(*state_, false).resources());
}

void Solver::require_grundy(const Position& position) const {
  require_grundy_value(position, Call(*state_, false).resources());
}

std::vector<int> Solver::remoteness(const std::vector<Position>& positions) const {
  Call workspace(*state_, false);
  return remoteness_values(workspace, positions);
}

BoardGrid<std::uint64_t> Solver::remoteness_table(const Shape& shape) const {
  validate(shape.bounds());
  Call workspace(*state_, false);
  return chomp::remoteness_table(workspace, shape);
}

void Solver::require_remoteness(const Position& position) const {
  Remoteness::require_reach(Call(*state_, false), position);
}

std::vector<CellCount> Solver::count_by_cells(int cells, const Sink<CellCount>& sink) const {
  std::vector<CellCount> counts;
  chomp::count_by_cells(cells, Call(*state_, false).resources(), sink_or(sink, counts));
  return counts;
}

std::vector<MoveCount> Solver::stats(const Scope& scope, bool by_cells) const {
  Call workspace(*state_, false);
  const int* const cells = std::get_if<int>(&scope);
  return cells != nullptr ? move_counts(*cells, by_cells, workspace.resources())
                          : move_counts(workspace, std::get<Position>(scope), by_cells);
}

void Solver::for_each_with_moves(const Scope& scope, int min_moves, const VisitMoves& visit) const {
  Call workspace(*state_, false);
  if (const int* const cells = std::get_if<int>(&scope)) {
    chomp::for_each_with_moves(*cells, min_moves, workspace.resources(), visit);
  } else {
    chomp::for_each_with_moves(workspace, std::get<Position>(scope), min_moves, visit);
  }
}

std::vector<Period> Solver::periods(const std::vector<std::vector<int>>& lower_rows) const {
  return periods_of(lower_rows, Call(*state_, false).resources());
}

std::vector<Period> Solver::periods_within(const Shape& shape) const {
  validate(shape.bounds());
  std::vector<Period> found;
  for_each_period(shape, Call(*state_, false).resources(), sink_or({}, found));
  return found;
}

std::vector<Period> Solver::three_rows(int last, const Sink<Period>& sink) const {
  std::vector<Period> found;
  const Sink<Period> take = sink_or(sink, found);
  for_each_third_row(
      last, [&](const ThirdRow& row) { take(period_of({row.length}, row)); },
      Call(*state_, false).resources());
  return found;
}

Atlas Solver::three_row_openings(int last) const {
  auto by_width = chomp::three_row_openings(last, Call(*state_, false).resources());
  Atlas atlas;
  for (int cols = 1; cols <= last; ++cols) atlas[{3, cols}] = std::move(by_width[cols]);
  return atlas;
}

ThreeRowSheet Solver::three_row_sheet(int third_row) const {
  return chomp::three_row_sheet(third_row, Call(*state_, false).resources());
}

std::vector<std::uint64_t> Solver::three_row_sequence(const std::string& name, int last) const {
  return chomp::three_row_sequence(boost::to_upper_copy(name), last,
                                   Call(*state_, false).resources());
}

}  // namespace chomp
