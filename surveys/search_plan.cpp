#include "surveys/search_plan.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "storage/journal.hpp"
#include "workspace/workspace.hpp"

namespace chomp {
namespace {

constexpr double kFirstRoundSeconds = 1;
constexpr double kRoundGrowth = 32;
/// A store may turn out this much larger than its estimate.
constexpr double kDiskMargin = 1.1;

class SearchPlanner {
 public:
  SearchPlanner(const Workspace& workspace, const storage::Journal& journal,
                const SearchBudget& budget)
      : workspace_(workspace), journal_(journal), budget_(budget) {}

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
      plan.reaches.push_back({box, limit_on(next).value_or(shared),
                              box.cols > journal_.complete_to(rows) ? cost_of(box) : Cost{},
                              is_too_large(next) ? Cost{} : cost_of(next)});
    }
    return plan;
  }

 private:
  static bool is_too_large(Box box) { return box.cols > kMaxSide || !box_size(box); }

  const Cost& cost_of(Box box) {
    auto found = costs_.find(box);
    if (found == costs_.end()) found = costs_.emplace(box, workspace_.plan(box).cost).first;
    return found->second;
  }

  /// What rules the box out, even if it is the only one to be solved.
  std::optional<SearchLimit> limit_on(Box box) {
    if (approximate_size(box) > 2 * budget_.positions + 2) return SearchLimit::Positions;
    if (is_too_large(box)) return SearchLimit::Size;
    if (static_cast<double>(box_size(box).value() - 1) > budget_.positions) {
      return SearchLimit::Positions;
    }
    const Cost& cost = cost_of(box);
    if (kDiskMargin * cost.disk_bytes > budget_.disk) return SearchLimit::Disk;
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
    int low = journal_.complete_to(rows);
    int step = 1;
    for (; fits(low + step); step *= 2) low += step;
    return *std::partition_point(boost::counting_iterator<int>(low + 1),
                                 boost::counting_iterator<int>(low + step), fits) -
           1;
  }

  /// A table that is in the store goes to its last width at once, since it would be dropped after
  /// an earlier round. One that a stopped search left goes before all others.
  std::vector<SearchPlan::Step> steps_within(double seconds) {
    std::vector<SearchPlan::Step> steps;
    for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
      const Box last{rows, widest(rows, seconds)};
      int done = journal_.complete_to(rows);
      if (last.cols == done) continue;
      const bool is_stored = std::ranges::any_of(
          workspace_.stored_tables(),
          [&](const auto& table) { return table->frame() == Shape(last).frame(); });
      for (double round = kFirstRoundSeconds;
           !is_stored && round * kRoundGrowth / 2 < cost_of(last).seconds; round *= kRoundGrowth) {
        const Box box{rows, widest(rows, round)};
        if (box.cols > std::exchange(done, box.cols)) steps.push_back({box, cost_of(box)});
      }
      steps.push_back({last, cost_of(last)});
    }
    std::ranges::stable_sort(steps, {}, [this](const SearchPlan::Step& step) {
      return std::pair(!journal_.loans().contains(step.box.rows), step.cost.seconds);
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
  std::map<Box, Cost> costs_;
};

}  // namespace

std::string_view to_string(SearchLimit limit) {
  constexpr std::string_view kNames[] = {"positions", "time", "disk", "memory", "size"};
  return kNames[static_cast<int>(limit)];
}

SearchPlan plan_search(const Workspace& workspace, const storage::Journal& journal,
                       const SearchBudget& budget) {
  return SearchPlanner(workspace, journal, budget).plan();
}

}  // namespace chomp
