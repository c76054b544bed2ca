#include "library/tables/periods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "library/tables/groups.hpp"
#include "library/tables/three_rows.hpp"
#include "solver/three_rows/lower_rows.hpp"

namespace chomp {
namespace {

constexpr double kMaxPeriodSeconds = 8 * 3600;

using three_rows::period_bytes;
using three_rows::period_seconds;

bool are_periods_in_reach(const Shape& shape, const Resources& resources) {
  return period_seconds(shape) <= kMaxPeriodSeconds &&
         period_bytes(shape) <= static_cast<double>(resources.memory);
}

}  // namespace

void require_periods(const Shape& shape, const Resources& resources) {
  if (are_periods_in_reach(shape, resources)) return;
  throw LimitError(
      fmt::format("the periods within {} are past the limit of {} on one core and {} of memory",
                  to_string(shape), format_seconds(kMaxPeriodSeconds),
                  format_bytes(static_cast<double>(resources.memory))));
}

void for_each_period(const Shape& shape, const Resources& resources,
                     const std::function<void(const Period&)>& visit) {
  require_periods(shape, resources);
  if (shape.rows() == 1) {
    return for_each_third_row(
        shape.cols(), [&](const ThirdRow& row) { visit(period_of({row.length}, row)); }, resources);
  }
  const Ranker ranker(shape);
  const std::vector<ThirdRow> solved = three_rows::solve_lower_rows(ranker, resources);
  for (Rank rank = 0; rank < solved.size(); ++rank)
    visit(period_of(ranker.unrank(rank), solved[rank]));
}

std::vector<Period> periods_of(const std::vector<std::vector<int>>& lower_rows,
                               const Resources& resources) {
  struct Target {
    Position position;  // What has to be solved for it.
  };
  std::vector<Target> targets;
  std::vector<std::vector<int>> keys;
  std::map<std::vector<int>, Period> found;
  for (const std::vector<int>& rows : lower_rows) {
    const bool is_empty = std::ranges::all_of(rows, [](int length) { return length == 0; });
    targets.push_back({Position(is_empty ? std::vector{1} : rows)});
    require_periods(targets.back().position, resources);
    found[keys.emplace_back(is_empty ? std::vector<int>{} : targets.back().position.rows())];
  }
  const auto seconds = [&](const Shape& shape) {
    return are_periods_in_reach(shape, resources) ? period_seconds(shape) : HUGE_VAL;
  };
  solve_in_groups(std::span(targets), seconds,
                  [&](const Shape& shape, std::span<Target> /*group*/) {
                    for_each_period(shape, resources, [&](const Period& period) {
                      if (const auto wanted = found.find(period.lower_rows); wanted != found.end())
                        wanted->second = period;
                    });
                  });
  std::vector<Period> periods;
  periods.reserve(keys.size());
  for (const std::vector<int>& key : keys) periods.push_back(found.at(key));
  return periods;
}

}  // namespace chomp
