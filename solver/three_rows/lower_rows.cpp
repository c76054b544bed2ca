#include "solver/three_rows/lower_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/threads.hpp"
#include "solver/three_rows/walk.hpp"

namespace chomp::three_rows {
namespace {

/// The excesses that bites in the lower rows lead to, for each second row.
class ChildColumns {
 public:
  void add(const ThirdRow& child, int first) {
    if (child.excesses.empty() || (child.period == 0 && child.start < first)) return;
    children_.push_back(&child);
    horizon_ = std::max(horizon_, child.period == 0 ? child.start + 1 : child.start);
    if (child.period > 0) period_ = std::lcm(period_, std::int64_t{child.period});
    if (period_ > kLongestWalk) throw LimitError("a period is too long to be proved");
  }

  /// From here on they repeat.
  [[nodiscard]] int horizon() const { return horizon_; }
  [[nodiscard]] int period() const { return static_cast<int>(period_); }

  /// For second rows that do not fall.
  const BitSet& at(int q) {
    std::erase_if(children_,
                  [q](const ThirdRow* child) { return child->period == 0 && child->start < q; });
    column_.clear();
    for (const ThirdRow* const child : children_) column_.insert(child->excess(q));
    return column_;
  }

 private:
  std::vector<const ThirdRow*> children_;
  int horizon_ = 0;
  std::int64_t period_ = 1;
  BitSet column_;
};

ThirdRow solve_case(const Ranker& ranker, const std::vector<ThirdRow>& solved, Rank rank) {
  const std::vector<int> rows = ranker.unrank(rank);
  const int first = rows.front();
  BitSet diagonal;
  diagonal.insert(0);  // The empty board is no position.
  std::vector<int> cut = rows;
  for (int j = first - 1; j >= 0; --j) {
    for (int& length : cut) length = std::min(length, j);
    const std::vector<int>& excesses = solved[ranker.rank(cut)].excesses;
    if (excesses.empty() || excesses.front() == 0) return {first, 0, 0, {}};
    diagonal.insert(j + excesses.front());
  }
  ChildColumns columns;
  ranker.for_each_child(rows,
                        [&](Bite /*bite*/, Rank child) { columns.add(solved[child], first); });
  Walk walk(first, std::move(diagonal));
  while (!walk.ended() && walk.second_row() < columns.horizon())
    walk.step(columns.at(walk.second_row()));
  return std::move(walk).close(columns.period(),
                               [&](int q) -> const BitSet& { return columns.at(q); });
}

}  // namespace

double period_seconds(const Shape& shape) {
  const double cols = shape.cols();
  if (shape.rows() == 1) return cost::kThreeRowsSecondsPerRowSquared * cols * cols;
  const double growth = std::max(1.0, (shape.area() - cols) / cost::kPeriodCellsPerGrowth);
  return cost::kPeriodSecondsPerStep * shape.approximate_size() * shape.area() *
         (cols + shape.rows()) * growth * growth;
}

double period_bytes(const Shape& shape) {
  if (shape.rows() == 1) return estimate_bytes(shape.cols());
  return cost::kProgramBytes +
         shape.approximate_size() *
             (cost::kPeriodBytes + cost::kPeriodBytesPerColumn * shape.cols());
}

std::vector<ThirdRow> solve_lower_rows(const Ranker& ranker, const Resources& resources) {
  // Lower rows with the same number of cells do not depend on each other.
  std::map<int, std::vector<Rank>> by_cells;
  double total = 0;
  const auto work_of = [](double cells) { return 1 + cells * cells; };
  for (Rank rank = 0; rank < ranker.total(); ++rank) {
    const std::vector<int> rows = ranker.unrank(rank);
    const int cells = std::accumulate(rows.begin(), rows.end(), 0);
    by_cells[cells].push_back(rank);
    total += work_of(cells);
  }
  std::vector<ThirdRow> solved(ranker.total());
  std::atomic<std::uint64_t> bytes = 0;
  double before = 0;
  for (const auto& layer : by_cells) {
    const std::vector<Rank>& ranks = layer.second;
    const Resources own{resources.threads, 0, [&](const Progress& progress) {
                          resources.report("solving", before + progress.done * work_of(layer.first),
                                           total);
                        }};
    parallel_spans({0, ranks.size()}, 16, own, {}, [&](Span piece) {
      for (Rank i = piece.first; i < piece.end; ++i) {
        ThirdRow& row = solved[ranks[i]] = solve_case(ranker, solved, ranks[i]);
        row.excesses.shrink_to_fit();
        if ((bytes += sizeof row + sizeof(int) * row.excesses.size()) <= resources.memory) continue;
        throw LimitError(fmt::format("the periods need more than the {} of memory that are allowed",
                                     format_bytes(static_cast<double>(resources.memory))));
      }
    });
    before += static_cast<double>(ranks.size()) * work_of(layer.first);
  }
  return solved;
}

}  // namespace chomp::three_rows
