#include "library/tables/stats.hpp"

#include <algorithm>
#include <atomic>
#include <climits>
#include <mutex>
#include <numeric>
#include <tuple>

#include "library/answers/workspace.hpp"
#include "library/tables/by_cells.hpp"
#include "library/tables/p_positions.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"

namespace chomp {
namespace {

/// The positions by their winning moves, and perhaps by their cells too.
class Histogram {
 public:
  explicit Histogram(bool by_cells) : by_cells_(by_cells) {}

  void add(int cells, std::size_t moves, Rank rank) {
    const std::size_t group = by_cells_ ? cells : 0;
    if (bins_.size() <= group) bins_.resize(group + 1);
    if (bins_[group].size() <= moves) bins_[group].resize(moves + 1);
    bins_[group][moves].add({1, {cells, rank}});
  }

  /// Any thread may call it.
  void merge(const Histogram& piece) {
    const std::scoped_lock lock(mutex_);
    bins_.resize(std::max(bins_.size(), piece.bins_.size()));
    for (std::size_t group = 0; group < piece.bins_.size(); ++group) {
      bins_[group].resize(std::max(bins_[group].size(), piece.bins_[group].size()));
      for (auto own = bins_[group].begin(); const Bin& other : piece.bins_[group]) {
        (own++)->add(other);
      }
    }
  }

  [[nodiscard]] std::vector<MoveCount> lines(
      const std::function<Position(int, Rank)>& position_at) const {
    std::vector<MoveCount> lines;
    for (int group = 0; group < std::ssize(bins_); ++group) {
      for (int moves = 0; moves < std::ssize(bins_[group]); ++moves) {
        const auto [count, first] = bins_[group][moves];
        if (count > 0) lines.push_back({group, moves, count, std::apply(position_at, first)});
      }
    }
    return lines;
  }

 private:
  struct Bin {
    std::uint64_t count = 0;
    std::pair<int, Rank> first{INT_MAX, 0};  // The fewest cells, and of those the lowest rank.

    void add(const Bin& other) { *this = {count + other.count, std::min(first, other.first)}; }
  };

  bool by_cells_;
  std::mutex mutex_;
  std::vector<std::vector<Bin>> bins_;
};

/// Each line has an example, and on a tall shape those outgrow everything else.
void require_lines_by_cells(const Shape& shape, const Resources& resources) {
  constexpr double kBytesPerLine = 300;
  constexpr double kBytesPerRow = 8;
  const double lines = shape.area() * std::min(2 * shape.diagonal() + 1, shape.rows() + 1);
  require_memory(cost::kProgramBytes + lines * (kBytesPerLine + kBytesPerRow * shape.rows()),
                 resources, "an example of each size within " + to_string(shape));
}

/// By rank. No two winning moves share a row or a column, so within 63 bits there are under 70.
std::vector<std::uint8_t> count_winning_moves(Workspace& workspace, const Ranker& ranker) {
  constexpr Rank kGrain = 1 << 12U;
  const std::vector<Rank> losing = p_ranks_in_memory(workspace, ranker, 1, "statistics");
  std::vector<std::uint8_t> moves(ranker.total());
  parallel_spans({0, losing.size()}, kGrain, workspace.resources(), "counting", [&](Span piece) {
    for (Rank i = piece.first; i < piece.end; ++i) {
      ranker.for_each_parent(ranker.unrank(losing[i]), [&](Rank parent) {
        std::atomic_ref(moves[parent]).fetch_add(1, std::memory_order_relaxed);
      });
    }
  });
  return moves;
}

/// Calls visit(rank, cells) for each position of the span.
template <typename Visit>
void for_each_size(const Ranker& ranker, Span span, Visit visit) {
  const std::vector<int>& bounds = ranker.shape().lengths();
  std::vector<int> rows = ranker.unrank(span.first);
  auto height = static_cast<std::size_t>(std::ranges::find(rows, 0) - rows.begin());
  std::size_t cells = std::accumulate(rows.begin(), rows.end(), std::size_t{0});
  for (Rank rank = span.first; visit(rank, cells), ++rank < span.end; ++cells) {
    // The lowest row that can grow does, and those below it start again.
    std::size_t row = std::min(height, rows.size() - 1);
    for (; row > 0 && rows[row] == std::min(rows[row - 1], bounds[row]); --row) {
      cells -= std::exchange(rows[row], 0);
    }
    ++rows[row];
    height = row + 1;
  }
}

constexpr Rank kSizeGrain = Rank{1} << 24U;

}  // namespace

std::vector<MoveCount> move_counts(Workspace& workspace, const Shape& shape, bool by_cells) {
  const Ranker ranker(shape);
  if (by_cells) require_lines_by_cells(shape, workspace.resources());
  const std::vector<std::uint8_t> moves = count_winning_moves(workspace, ranker);
  Histogram all(by_cells);
  parallel_spans({1, ranker.total()}, kSizeGrain, workspace.resources(), "tabulating",
                 [&](Span span) {
                   Histogram piece(by_cells);
                   for_each_size(ranker, span, [&](Rank rank, std::size_t cells) {
                     piece.add(static_cast<int>(cells), moves[rank], rank);
                   });
                   all.merge(piece);
                 });
  return all.lines([&](int /*cells*/, Rank rank) { return Position(ranker.unrank(rank)); });
}

std::vector<MoveCount> move_counts(int cells, bool by_cells, const Resources& resources) {
  Histogram all(by_cells);
  for_each_layer(cells, resources, [&](int layer, cells::Layers& layers, const Resources& whole) {
    layers.solve_next(whole, [&](Rank rank, std::span<const std::uint8_t> moves) {
      Histogram piece(by_cells);
      for (const std::uint8_t count : moves) piece.add(layer, count, rank++);
      all.merge(piece);
    });
  });
  const cells::Partitions partitions(cells);
  return all.lines([&](int layer, Rank rank) { return partitions.position(layer, rank); });
}

void for_each_with_moves(Workspace& workspace, const Shape& shape, int min_moves,
                         const VisitMoves& visit) {
  const Ranker ranker(shape);
  const std::vector<std::uint8_t> moves = count_winning_moves(workspace, ranker);
  for (Rank rank = 1; rank < ranker.total(); ++rank) {
    if (moves[rank] >= min_moves) visit(Position(ranker.unrank(rank)), moves[rank]);
  }
}

void for_each_with_moves(int cells, int min_moves, const Resources& resources,
                         const VisitMoves& visit) {
  // The pieces of a layer come in any order, so a byte for each position waits until it is whole.
  require_cells(cells, resources, 1);
  for_each_layer(cells, resources, [&](int layer, cells::Layers& layers, const Resources& whole) {
    std::vector<std::uint8_t> moves(layers.partitions().count(layer));
    layers.solve_next(whole, [&](Rank first, std::span<const std::uint8_t> piece) {
      std::ranges::copy(piece, &moves[first]);
    });
    for (Rank rank = 0; rank < moves.size(); ++rank) {
      if (moves[rank] >= min_moves) visit(layers.partitions().position(layer, rank), moves[rank]);
    }
  });
}

}  // namespace chomp
