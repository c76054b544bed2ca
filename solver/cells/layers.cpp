#include "solver/cells/layers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>

#include "solver/cells/parents.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/dense/bitmap.hpp"
#include "solver/machine/threads.hpp"

namespace chomp::cells {
namespace {

/// A piece of a layer has this many positions. Each piece looks into every earlier list.
constexpr Rank kPiecePositions = Rank{1} << 23U;

template <typename Mark>
void mark_parents(const Partitions& partitions, const Tails& tails,
                  const std::vector<std::vector<Rank>>& lists, Span piece, Mark mark) {
  const auto cells = static_cast<int>(lists.size());
  Parents parents(partitions, tails, piece, mark);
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
  tails_.grow(partitions_, cells, resources);
  std::map<Rank, std::vector<Rank>> found;
  std::mutex mutex;
  const auto solve_piece = [&](Span span) {
    std::vector<Rank> ranks;
    if (piece) {
      std::vector<std::uint8_t> moves(span.size());
      mark_parents(partitions_, tails_, lists_, span,
                   [at = moves.data()](Rank offset) { ++at[offset]; });
      for (Rank offset = 0; offset < span.size(); ++offset) {
        if (moves[offset] == 0) ranks.push_back(span.first + offset);
      }
      piece(span.first, moves);
    } else {
      std::vector<Word> won(span.size() / 64 + 1);
      won.back() = ~Word{0} << span.size() % 64;
      mark_parents(partitions_, tails_, lists_, span,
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
  return cost::kProgramBytes + Tails::estimate_bytes(cells) + sizeof(Rank) * listed +
         1.25 * piece * threads;
}

double Layers::estimate_cpu_seconds(int cells) {
  const Partitions partitions(cells);
  double positions = 0;
  for (int layer = 1; layer <= cells; ++layer)
    positions += static_cast<double>(partitions.count(layer));
  return cost::kSecondsPerPositionOfLayer * positions;
}

}  // namespace chomp::cells
