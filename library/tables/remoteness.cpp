// The sieve gives the P-positions, and they are taken by their number of cells. Each looks at its
// children for its own value, and then offers that to its parents, which keep the least.
#include "library/tables/remoteness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <numeric>

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "library/tables/groups.hpp"
#include "library/tables/p_positions.hpp"

namespace chomp {
namespace {

constexpr std::uint16_t kNoRemoteness = std::numeric_limits<std::uint16_t>::max();
/// For each position. The list of P-positions is there twice for a moment.
constexpr double kRemotenessBytes = 2.1;

Shape within_reach(const Workspace& workspace, const Shape& shape) {
  Remoteness::require_reach(workspace, shape);
  return shape;
}

void lower_to(std::uint16_t& shared, std::uint16_t value) {
  const std::atomic_ref least(shared);
  std::uint16_t now = least.load(std::memory_order_relaxed);
  while (value < now && !least.compare_exchange_weak(now, value, std::memory_order_relaxed)) {
  }
}

}  // namespace

void Remoteness::require_reach(const Workspace& workspace, const Shape& shape) {
  if (shape.area() >= kNoRemoteness) {
    throw LimitError(fmt::format("the remoteness of {} is past the limit of {} cells",
                                 to_string(shape), kNoRemoteness - 1));
  }
  require_bytes_per_position(workspace, shape, kRemotenessBytes, "remoteness");
}

Remoteness::Remoteness(Workspace& workspace, const Shape& shape)
    : ranker_(within_reach(workspace, shape)) {
  std::map<int, std::vector<Rank>> by_cells;
  double total = 0;
  for (const Rank rank : p_ranks_in_memory(workspace, ranker_, kRemotenessBytes, "remoteness")) {
    const std::vector<int> rows = ranker_.unrank(rank);
    by_cells[std::accumulate(rows.begin(), rows.end(), 0)].push_back(rank);
    ++total;
  }
  values_.assign(ranker_.total(), kNoRemoteness);
  const auto settle = [this](Rank rank) {
    const std::vector<int> rows = ranker_.unrank(rank);
    int value = 0;
    ranker_.for_each_child(rows, [&](Bite /*bite*/, Rank child) {
      if (child > 0) value = std::max(value, values_[child] + 1);
    });
    values_[rank] = static_cast<std::uint16_t>(value);
    ranker_.for_each_parent(rows, [&](Rank parent) { lower_to(values_[parent], value + 1); });
  };

  constexpr Rank kGrain = 256;
  const Resources& resources = workspace.resources();
  const double rarity = static_cast<double>(ranker_.total()) / total;
  double before = 0;
  for (const auto& layer : by_cells) {
    const std::vector<Rank>& ranks = layer.second;
    const Resources own{
        ranks.size() < kGrain ? 1 : resources.threads, 0, [&](const Progress& progress) {
          resources.report("valuing", rarity * (before + progress.done), rarity * total);
        }};
    parallel_spans({0, ranks.size()}, kGrain, own, {}, [&](Span piece) {
      for (Rank i = piece.first; i < piece.end; ++i) settle(ranks[i]);
    });
    before += static_cast<double>(ranks.size());
  }
}

Bite Remoteness::best_move(const Position& position) const {
  const int wanted = of(position) - 1;
  std::vector<Bite> best;
  ranker_.for_each_child(position.rows(), [&](Bite bite, Rank child) {
    if (values_[child] == wanted) best.push_back(bite);
  });
  // Of equal moves, a winner takes the first, and a loser the one that eats least at the bottom.
  return wanted % 2 == 0 ? *std::ranges::min_element(best) : *std::ranges::max_element(best);
}

std::vector<int> remoteness_values(Workspace& workspace, const std::vector<Position>& positions) {
  struct Target {
    Position position;
    int* value;
  };
  std::vector<int> values(positions.size());
  std::vector<Target> targets;
  for (int* value = values.data(); const Position& position : positions) {
    Remoteness::require_reach(workspace, position);
    targets.push_back({Position(View::as_stored(position).lengths()), value++});
  }
  const auto work = [&](const Shape& shape) {
    try {
      Remoteness::require_reach(workspace, shape);
      return kSetUpPositions + shape.approximate_size();
    } catch (const LimitError&) {
      return HUGE_VAL;
    }
  };
  solve_in_groups(std::span(targets), work, [&](const Shape& shape, std::span<Target> group) {
    const Remoteness remoteness(workspace, shape);
    for (const auto& [position, value] : group) *value = remoteness.of(position);
  });
  return values;
}

BoardGrid<std::uint64_t> remoteness_table(Workspace& workspace, const Shape& shape) {
  const Remoteness remoteness(workspace, shape);
  BoardGrid<std::uint64_t> table(shape);
  table.for_each(
      [&](Box board, auto /*value*/) { table[board] = remoteness.of(Position::rectangle(board)); });
  return table;
}

}  // namespace chomp
