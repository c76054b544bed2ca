#include "library/search/search_plan.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "library/answers/workspace.hpp"
#include "library/checks/prove.hpp"
#include "solver/cost/cost_model.hpp"
#include "storage/journal.hpp"
#include "storage/proof_mark.hpp"

namespace chomp {
namespace {

constexpr double kFirstRoundSeconds = 1;
constexpr double kRoundGrowth = 32;

class SearchPlanner {
 public:
  SearchPlanner(const Workspace& workspace, const storage::Journal& journal,
                const SearchBudget& budget)
      : workspace_(workspace), journal_(journal), budget_(budget) {
    if (workspace.stored_tables().empty()) return;
    for (int rows = budget.fewest_rows; rows <= budget.most_rows; ++rows) {
      if (const double bytes = disk_held_by_search(workspace.store(), rows); bytes > 0) {
        held_[rows] = bytes;
      }
      if (budget.proves && workspace.store().manifest().tables.contains(rows)) {
        proved_[rows] = storage::read_proof_mark(workspace.store(), rows).proved;
      }
    }
  }

  SearchPlan plan() {
    // The greatest allowance for each table at which all of them together still fit.
    double low = 0;
    double high = 1e12;
    SearchLimit shared = SearchLimit::Time;
    if (!exceeded_by(steps_within(high))) low = high;
    while (high > 1.001 * low && high > 1e-3) {
      const double middle = std::sqrt(std::max(low, 1e-6) * high);
      const auto exceeded = exceeded_by(steps_within(middle));
      (exceeded ? high : low) = middle;
      shared = exceeded.value_or(shared);
    }

    SearchPlan plan{steps_within(low), {}};
    for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
      const Box box{rows, widest(rows, low)};
      const Box next{rows, box.cols + 1};
      plan.reaches.push_back(
          {box, limit_on(next).value_or(shared),
           box.cols > done_to(journal_, budget_, rows) ? cost_of(box) : Estimate{},
           is_too_large(next) ? Estimate{} : cost_of(next)});
    }
    for (const SearchPlan::Step& step : plan.steps) {
      if (step.is_early_round)
        plan.reaches[step.box.rows - budget_.fewest_rows].cost.seconds += step.cost.seconds;
    }
    return plan;
  }

 private:
  static bool is_too_large(Box box) { return box.cols > kMaxSide || !box_size(box); }

  const Estimate& cost_of(Box box) {
    const auto [found, is_new] = costs_.try_emplace(box);
    Estimate& total = found->second;
    if (!is_new) return total;
    const Resources& resources = workspace_.resources();
    total = workspace_.plan_own_table(box).cost;
    total.memory_bytes =
        std::max(total.memory_bytes, cost::board_table_bytes(box, resources.threads, box.cols));
    total.seconds +=
        cost::kSecondsPerSearchedBoard * (box.cols - done_to(journal_, budget_, box.rows));
    if (budget_.proves) {
      total.seconds += seconds_to_prove(box, proved_[box.rows], resources);
      total.memory_bytes = std::max(total.memory_bytes, bytes_to_prove(box, resources));
    }
    return total;
  }

  /// What rules the box out, even if it is the only one to be solved.
  std::optional<SearchLimit> limit_on(Box box) {
    if (approximate_size(box) > 2 * budget_.positions + 2) return SearchLimit::Positions;
    if (is_too_large(box)) return SearchLimit::Size;
    if (!is_within_positions(box, budget_)) return SearchLimit::Positions;
    const Estimate& cost = cost_of(box);
    const double held = held_.contains(box.rows) ? held_.at(box.rows) : 0;
    if (kDiskMargin * cost.disk_bytes + held > budget_.disk) return SearchLimit::Disk;
    if (cost.memory_bytes > static_cast<double>(workspace_.resources().memory) ||
        cost.gpu_bytes > cost.gpu_bytes_allowed) {
      return SearchLimit::Memory;
    }
    return cost.seconds > budget_.seconds ? std::optional(SearchLimit::Time) : std::nullopt;
  }

  /// The last width that is complete, or that can be solved in that time.
  int widest(int rows, double seconds) {
    const auto fits = [&](int cols) {
      if (limit_on({rows, cols})) return false;
      // A small square takes longer than the boxes after it, and must not hold them all back.
      const bool next_fits = cols == rows && !limit_on({rows, cols + 1}) &&
                             cost_of({rows, cols + 1}).seconds <= seconds;
      return next_fits || cost_of({rows, cols}).seconds <= seconds;
    };
    // Doubling first spares the estimates of very wide boxes, which are slow.
    int low = done_to(journal_, budget_, rows);
    int step = 1;
    for (; fits(low + step); step *= 2) low += step;
    return *std::partition_point(boost::counting_iterator<int>(low + 1),
                                 boost::counting_iterator<int>(low + step), fits) -
           1;
  }

  /// A table that is in the store goes to its last width at once, since it would be dropped after
  /// an earlier round. One that a search holds goes before all others.
  std::vector<SearchPlan::Step> steps_within(double seconds) {
    std::vector<SearchPlan::Step> steps;
    for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
      const Box last{rows, widest(rows, seconds)};
      int done = done_to(journal_, budget_, rows);
      if (last.cols == done) continue;
      const bool is_stored = std::ranges::any_of(
          workspace_.stored_tables(),
          [&](const auto& table) { return table->frame() == Shape(last).frame(); });
      double round = kFirstRoundSeconds;
      while (!is_stored && round * kRoundGrowth / 2 < cost_of(last).seconds) {
        const Box box{rows, widest(rows, std::exchange(round, round * kRoundGrowth))};
        if (box.cols > std::exchange(done, box.cols)) steps.push_back({box, cost_of(box), true});
      }
      steps.push_back({last, cost_of(last)});
    }
    std::ranges::stable_sort(steps, {}, [this](const SearchPlan::Step& step) {
      return std::pair(!held_.contains(step.box.rows), step.cost.seconds);
    });
    return steps;
  }

  [[nodiscard]] std::optional<SearchLimit> exceeded_by(
      const std::vector<SearchPlan::Step>& steps) const {
    double seconds = 0;
    double disk = 0;
    for (const SearchPlan::Step& step : steps) {
      seconds += step.cost.seconds;
      disk += step.cost.disk_bytes;
    }
    if (budget_.keeps_tables && kDiskMargin * disk > budget_.disk) return SearchLimit::Disk;
    return seconds > budget_.seconds ? std::optional(SearchLimit::Time) : std::nullopt;
  }

  const Workspace& workspace_;
  const storage::Journal& journal_;
  const SearchBudget& budget_;
  std::map<int, double> held_;  // By rows.
  std::map<int, Rank> proved_;  // By rows.
  std::map<Box, Estimate> costs_;
};

}  // namespace

std::optional<SearchPlan::Step> SearchPlan::next(const std::multiset<int>& turns) const {
  if (!steps.empty()) {
    return std::ranges::min(steps, {},
                            [&](const Step& step) { return turns.count(step.box.rows); });
  }
  std::optional<Step> cheapest;
  for (const SearchReach& reach : reaches) {
    if (reach.limit != SearchLimit::Time) continue;
    if (cheapest && cheapest->cost.seconds <= reach.next.seconds) continue;
    cheapest = {{reach.box.rows, reach.box.cols + 1}, reach.next};
  }
  return cheapest;
}

int SearchPlan::rows_waiting(const std::multiset<int>& turns, int rows) const {
  std::set<int> waiting{rows};
  for (const Step& step : steps) {
    if (turns.count(step.box.rows) <= turns.count(rows)) waiting.insert(step.box.rows);
  }
  return static_cast<int>(waiting.size());
}

bool SearchPlan::goes_on_with(int rows) const {
  return std::ranges::any_of(steps, [rows](const Step& step) { return step.box.rows == rows; }) ||
         std::ranges::any_of(reaches, [rows](const SearchReach& reach) {
           return reach.box.rows == rows && reach.limit == SearchLimit::Time;
         });
}

bool is_within_positions(Box box, const SearchBudget& budget) {
  return static_cast<double>(box_size(box).value() - 1) <= budget.positions;
}

int done_to(const storage::Journal& journal, const SearchBudget& budget, int rows) {
  return budget.proves ? journal.proved_to(rows) : journal.complete_to(rows);
}

double disk_held_by_search(const storage::Store& store, int rows) {
  const storage::Manifest& manifest = store.manifest();
  if (!manifest.tables.contains(rows)) return 0;
  const Rank users =
      manifest.needed(rows, [](const storage::Hold& hold) { return hold.holder == Holder::User; });
  const auto table = store.table(rows);
  if (table->solved() <= users) return 0;
  return kDiskMargin *
         cost::block_bytes(table->begun(), static_cast<double>(table->solved() - users));
}

SearchPlan plan_search(const Workspace& workspace, const storage::Journal& journal,
                       const SearchBudget& budget) {
  return SearchPlanner(workspace, journal, budget).plan();
}

}  // namespace chomp
