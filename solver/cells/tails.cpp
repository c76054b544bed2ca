#include "solver/cells/tails.hpp"

#include <limits>

#include "solver/cells/parents.hpp"
#include "solver/machine/threads.hpp"

namespace chomp::cells {
namespace {

/// The most parents of one size. With more, the lists fall out of the cache.
constexpr Rank kMostParents = 4096;

/// The short rows seldom hold more than two thirds of the cells.
int most_cells_of_tail(int layer) {
  return layer * 2 / 3;
}

}  // namespace

void Tails::grow(const Partitions& partitions, int layer, const Resources& resources) {
  const auto cells = static_cast<int>(caps_.size());
  if (cells > most_cells_of_tail(layer)) return;
  int cap = 1;
  while (cap < layer && partitions.count(cells, cap + 1) <= kMostParents) ++cap;

  std::vector<Lists> by_child(cells);
  const auto fill = [&](Span sizes) {
    const auto fewer = static_cast<int>(sizes.first);
    Lists& lists = by_child[fewer];
    Parents parents(partitions, *this, {0, partitions.count(cells, cap)},
                    [&lists](Rank rank) { lists.parents.push_back(static_cast<Offset>(rank)); });
    for (Rank ending = 0; ending < partitions.count(fewer, cap); ++ending) {
      lists.starts.push_back(lists.parents.size());
      parents.follow({&ending, 1}, {0, fewer}, {0, cells}, cap);
      std::sort(lists.parents.begin() + lists.starts.back(), lists.parents.end());
      lists.parents.push_back(std::numeric_limits<Offset>::max());
    }
    lists.starts.shrink_to_fit();
    lists.parents.shrink_to_fit();
  };
  parallel_spans({0, by_child.size()}, 1, {resources.threads, resources.memory}, "counting", fill);
  caps_.push_back(cap);
  lists_.push_back(std::move(by_child));
}

double Tails::estimate_bytes(int layer) {
  // Each parent stands in a list for each of its cells, and the starts take about as much again.
  const double cells = most_cells_of_tail(layer);
  return cells * cells * kMostParents * sizeof(Offset);
}

}  // namespace chomp::cells
