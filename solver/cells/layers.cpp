#include "solver/cells/layers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>

#include "solver/cost/cost_model.hpp"
#include "solver/dense/bitmap.hpp"
#include "solver/machine/threads.hpp"

namespace chomp::cells {
namespace {

/// A piece of a layer has this many positions. Each piece looks into every earlier list.
constexpr Rank kPiecePositions = Rank{1} << 23U;

using List = std::span<const Rank>;

/// Calls mark(offset) once for each winning move of each position in one piece of a layer.
template <typename Mark>
class Parents {
 public:
  Parents(const Partitions& partitions, Span piece, Mark mark)
      : partitions_(partitions), piece_(piece), mark_(mark) {}

  /// The same first rows, in a list of P-positions and in the layer.
  struct Prefix {
    Rank rank;  ///< Of the first position that starts so.
    int cells;  ///< Those that are left for the other rows.
  };

  /// `list` has the P-positions that start like `child`. The rows so far are the same in `parent`,
  /// and the last has the length `cap`.
  void follow(List list, Prefix child, Prefix parent, int cap) {
    if (child.cells == 0 || cap == 1) return add_rows(parent, cap);
    const Rank* const starts = partitions_.by_longest(child.cells);
    for (int length = 1; !list.empty(); ++length) {
      while (child.rank + starts[length] <= list.front()) ++length;
      const Prefix below = after(child, length);
      const List own = list.first(count_below(list, child.rank + starts[length]));
      list = list.subspan(own.size());
      if (length < cap) lengthen(own, below, length, parent, cap);
      const Prefix same = after(parent, length);
      if (meets_piece(same, length)) follow(own, below, same, length);
    }
  }

 private:
  [[nodiscard]] Prefix after(Prefix prefix, int length) const {
    return {prefix.rank + partitions_.count(prefix.cells, length - 1), prefix.cells - length};
  }
  [[nodiscard]] bool meets_piece(Prefix prefix, int cap) const {
    return prefix.rank < piece_.end &&
           prefix.rank + partitions_.count(prefix.cells, cap) > piece_.first;
  }
  /// Most lists are down to one member.
  static std::size_t count_below(List list, Rank end) {
    return list.back() < end ? list.size() : std::ranges::lower_bound(list, end) - list.begin();
  }

  /// The last row of `child` has the length `bitten`. In the parent that row is longer, up to
  /// `cap`.
  void lengthen(List list, Prefix child, int bitten, Prefix parent, int cap) {
    const int exact = parent.cells - child.cells;  // The length that leaves no cell to add.
    if (exact <= cap) shift(list, child, after(parent, exact), bitten);
    if (child.cells < bitten) return;
    const Prefix next = after(child, bitten);
    if (list.back() < next.rank) return;
    const List equal = list.subspan(count_below(list, next.rank));
    // The rows that follow must be able to take the other cells.
    const int rows = 1 + child.cells / bitten;
    const int least = bitten + (exact - bitten + rows - 1) / rows;
    for (int length = std::max(least, bitten + 1); length < exact && length <= cap; ++length) {
      const Prefix longer = after(parent, length);
      if (meets_piece(longer, length)) lengthen(equal, next, bitten, longer, length);
    }
  }

  void shift(List list, Prefix child, Prefix parent, int cap) {
    if (!meets_piece(parent, cap)) return;
    const Rank by = parent.rank - child.rank - piece_.first;
    if (parent.rank < piece_.first) list = list.subspan(count_below(list, 0 - by));
    for (const Rank rank : list) {
      if (rank + by >= piece_.size()) return;
      mark_(rank + by);
    }
  }

  /// A bite in the first column takes any rows off the end. Below a row of 1 there is only one way.
  void add_rows(Prefix parent, int cap) {
    const Rank end = std::min(parent.rank + partitions_.count(parent.cells, cap), piece_.end);
    for (Rank rank = std::max(parent.rank, piece_.first); rank < end; ++rank) {
      mark_(rank - piece_.first);
    }
  }

  const Partitions& partitions_;
  Span piece_;
  Mark mark_;
};

template <typename Mark>
void mark_parents(const Partitions& partitions, const std::vector<std::vector<Rank>>& lists,
                  Span piece, Mark mark) {
  const auto cells = static_cast<int>(lists.size());
  Parents parents(partitions, piece, mark);
  for (int fewer = 1; fewer < cells; ++fewer)
    parents.follow(lists[fewer], {0, fewer}, {0, cells}, cells);
}

double p_positions_of(const Partitions& partitions, int cells) {
  return static_cast<double>(partitions.count(cells)) /
         std::max(1.0, cost::kRarityPerCellOfLayer * cells);
}

}  // namespace

std::uint64_t Layers::solve_next(const Resources& resources, const Piece& piece) {
  const auto cells = static_cast<int>(lists_.size());
  std::map<Rank, std::vector<Rank>> found;
  std::mutex mutex;
  const auto solve_piece = [&](Span span) {
    std::vector<Rank> ranks;
    if (piece) {
      std::vector<std::uint8_t> moves(span.size());
      mark_parents(partitions_, lists_, span, [at = moves.data()](Rank offset) { ++at[offset]; });
      for (Rank offset = 0; offset < span.size(); ++offset) {
        if (moves[offset] == 0) ranks.push_back(span.first + offset);
      }
      piece(span.first, moves);
    } else {
      std::vector<Word> won(span.size() / 64 + 1);
      won.back() = ~Word{0} << span.size() % 64;
      mark_parents(partitions_, lists_, span,
                   [at = won.data()](Rank offset) { set_bit(at, offset); });
      for (std::size_t word = 0; word < won.size(); ++word) {
        for (Word zeros = ~won[word]; zeros != 0; zeros &= zeros - 1) {
          ranks.push_back(span.first + 64 * word + std::countr_zero(zeros));
        }
      }
    }
    ranks.shrink_to_fit();
    const std::scoped_lock lock(mutex);
    found[span.first] = std::move(ranks);
  };
  parallel_spans({0, partitions_.count(cells)}, kPiecePositions, resources, "counting",
                 solve_piece);

  std::size_t count = 0;
  for (const auto& [first, ranks] : found) count += ranks.size();
  std::vector<Rank>& list = lists_.emplace_back();
  list.reserve(count);
  for (const auto& [first, ranks] : found) list.insert(list.end(), ranks.begin(), ranks.end());
  return count;
}

double Layers::estimate_bytes(int cells, int threads) {
  const Partitions partitions(cells);
  double listed = p_positions_of(partitions, cells);  // The last list is there twice for a moment.
  for (int layer = 1; layer <= cells; ++layer) listed += p_positions_of(partitions, layer);
  const auto piece = static_cast<double>(std::min(kPiecePositions, partitions.count(cells)));
  return cost::kProgramBytes + sizeof(Rank) * listed + 1.25 * piece * threads;
}

double Layers::estimate_cpu_seconds(int cells) {
  const Partitions partitions(cells);
  double positions = 0;
  for (int layer = 1; layer <= cells; ++layer)
    positions += static_cast<double>(partitions.count(layer));
  return cost::kSecondsPerPositionOfLayer * positions;
}

}  // namespace chomp::cells
