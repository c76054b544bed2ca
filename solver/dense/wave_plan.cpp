#include "solver/dense/wave_plan.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace chomp {
namespace {

using Slot = WavePlan::Slot;
using Prefix = std::vector<int>;

std::uint16_t index_of(const std::vector<std::uint32_t>& rising, Rank rank) {
  const auto found = std::ranges::lower_bound(rising, rank);
  return found != rising.end() && *found == rank ? found - rising.begin() : WavePlan::kNone;
}

WavePlan::ShortSlot shorten(Slot slot) {
  return static_cast<WavePlan::ShortSlot>(slot / WavePlan::kShortUnit);
}

/// Makes one layer, all but its links to the next.
class LayerPlanner {
 public:
  /// The fixed rows have lengths from `shortest` to `width`.
  LayerPlanner(const Ranker& ranker, int rows, const LeafMasks& masks, int shortest, int width)
      : ranker_(ranker), rows_(rows), slab_(masks.slab()), shortest_(shortest), width_(width) {
    layer_.masks = &masks;
    layer_.fixed_rows = rows - slab_.rows;
    Prefix prefix;
    list_below(prefix);
    place_slots();
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      for (std::size_t place = 0; place < levels_[level].size(); ++place) add_leaf(level, place);
      layer_.level_starts.push_back(layer_.leaves.size());
    }
    add_suffixes(masks);
  }

  /// Adds the layer to a plan that has its leaf_ranks. `next` is null for the last.
  void add_to(WavePlan& plan, const LayerPlanner* next) {
    const auto next_seed = [next](Rank rank) {
      return next == nullptr ? WavePlan::kNone : index_of(next->layer_.seed_ranks, rank);
    };
    for (const Rank rank : layer_.seed_ranks) layer_.next_seeds.push_back(next_seed(rank));
    auto leaf = layer_.leaves.begin();
    for (const std::vector<Prefix>& level : levels_) {
      for (const Prefix& prefix : level) {
        const bool can_be_flush = last_of(prefix) <= slab_.high;
        const std::uint16_t seed = next_seed(start_of(
            prefix, can_be_flush ? first_of_run(prefix, prefix.size() - 1) : prefix.size()));
        WavePlan::Turn& turn = leaf->turn;
        turn.find.leaf = index_of(plan.leaf_ranks, leaf++->from);
        if (!can_be_flush && seed != WavePlan::kNone) turn.special = 0;
        plan.exits[turn.find.leaf] = {can_be_flush ? std::uint16_t{1} : std::uint16_t{0}, seed};
      }
    }
    plan.widest_level = std::max(plan.widest_level, widest_);
    plan.scratch_bytes = std::max(plan.scratch_bytes, end_);
    plan.layers.push_back(std::move(layer_));
  }

  [[nodiscard]] const WavePlan::Layer& layer() const { return layer_; }
  /// Whether its seeds and leaves lie within reach of a ShortSlot.
  [[nodiscard]] bool fits() const {
    return layer_.shadows[0] / WavePlan::kShortUnit <= WavePlan::kNone;
  }

 private:
  [[nodiscard]] int last_of(const Prefix& prefix) const {
    return prefix.empty() ? width_ : prefix.back();
  }
  /// The first row that is as long as `row`.
  static std::size_t first_of_run(const Prefix& prefix, std::size_t row) {
    return std::ranges::find(prefix, prefix[row]) - prefix.begin();
  }
  /// The rank of its first `count` rows, with nothing below them.
  [[nodiscard]] std::uint32_t start_of(const Prefix& prefix, std::size_t count) const {
    Rank rank = 0;
    for (std::size_t i = 0; i < count; ++i) {
      rank += ranker_.size(rows_ - static_cast<int>(i), prefix[i] - 1);
    }
    return static_cast<std::uint32_t>(rank);
  }
  [[nodiscard]] std::uint32_t from_of(const Prefix& prefix) const {
    return start_of(prefix, prefix.size()) + ranker_.size(slab_.rows, slab_.low - 1);
  }
  [[nodiscard]] Slot seed_of(const Prefix& prefix, std::size_t count) const {
    return WavePlan::kSeeds + kLeafBytes * index_of(layer_.seed_ranks, start_of(prefix, count));
  }

  /// Lists the seeds and the leaves that start with `prefix`, in rank order.
  void list_below(Prefix& prefix) {
    const bool whole = prefix.size() == layer_.fixed_rows;
    if (!whole || slab_.low > 0) layer_.seed_ranks.push_back(start_of(prefix, prefix.size()));
    if (whole) {
      const std::size_t level =
          std::accumulate(prefix.begin(), prefix.end(), 0) - shortest_ * prefix.size();
      levels_.resize(std::max(levels_.size(), level + 1));
      return levels_[level].push_back(prefix);
    }
    const int longest =
        std::min(last_of(prefix), ranker_.bound(rows_ - static_cast<int>(prefix.size())));
    for (prefix.push_back(shortest_); prefix.back() <= longest; ++prefix.back()) list_below(prefix);
    prefix.pop_back();
  }

  void place_slots() {
    for (const std::vector<Prefix>& level : levels_) widest_ = std::max(widest_, level.size());
    end_ = WavePlan::kSeeds + kLeafBytes * layer_.seed_ranks.size();
    const auto take = [&](std::size_t count) {
      return static_cast<Slot>(std::exchange(end_, end_ + kLeafBytes * count));
    };
    for (Slot& won : won_) won = take(2 * widest_);
    for (Slot& shadows : layer_.shadows) shadows = take(widest_ * layer_.fixed_rows);
  }

  [[nodiscard]] Slot won_of(std::size_t level, std::size_t place) const {
    return won_[level % 2] + 2 * kLeafBytes * place;
  }

  void add_leaf(std::size_t level, std::size_t place) {
    const Prefix& prefix = levels_[level][place];
    const auto size_to = [&](int length) {
      return static_cast<std::uint16_t>(
          Slab{slab_.rows, slab_.low, std::min(length, slab_.high)}.size(ranker_));
    };
    const Slot seed = slab_.low > 0 ? seed_of(prefix, prefix.size()) : 0;
    layer_.leaves.push_back({from_of(prefix),
                             size_to(last_of(prefix)),
                             shorten(seed),
                             {{}, shorten(won_of(level, place)), size_to(last_of(prefix) - 1)}});
    for (std::size_t row = 0; row < prefix.size(); ++row) {
      layer_.sources.push_back(prefix[row] == shortest_ ? WavePlan::Source{seed_of(prefix, row), 0}
                                                        : source_of(prefix, row, level - 1));
    }
  }

  [[nodiscard]] WavePlan::Source source_of(Prefix prefix, std::size_t row,
                                           std::size_t before) const {
    std::size_t cut = row;
    while (cut + 1 < prefix.size() && prefix[cut + 1] == prefix[row]) ++cut;
    --prefix[cut];
    const std::size_t leaf =
        std::ranges::lower_bound(levels_[before], prefix) - levels_[before].begin();
    return {
        static_cast<Slot>(layer_.shadows[before % 2] + kLeafBytes * (leaf * prefix.size() + row)),
        static_cast<Slot>(cut == row ? won_of(before, leaf) + kLeafBytes : 0)};
  }

  /// A layer with one row fewer than the last takes that row off each suffix. Any other has the
  /// same rows as the last, only longer.
  void add_suffixes(const LeafMasks& masks) {
    const bool longer = slab_.low > 0;
    const Rank count = 2 * (longer ? ranker_.size(slab_.rows - 1, slab_.high) : masks.size());
    for (Suffix suffix = 0; suffix < static_cast<Suffix>(count); ++suffix) {
      const Suffix below = suffix % 2 == 1 && !longer ? masks.below()[suffix / 2] : WavePlan::kNone;
      layer_.seed_masks.push_back(longer ? masks.entering(suffix) : masks.casts()[suffix]);
      layer_.next_suffixes.push_back(longer ? suffix : below);
    }
  }

  const Ranker& ranker_;
  int rows_;
  Slab slab_;
  int shortest_;
  int width_;
  std::vector<std::vector<Prefix>> levels_;
  WavePlan::Layer layer_;
  std::size_t widest_ = 0;
  Slot won_[2] = {};
  std::size_t end_ = 0;
};

}  // namespace

std::optional<WavePlan> plan_wave(const Ranker& ranker, std::span<const LeafMasks* const> kinds,
                                  int width) {
  const int rows = kinds.front()->slab().rows;
  WavePlan plan;
  // Of positions that differ only in the first row, or only in the first column, just one can be P.
  plan.most_finds = std::min(ranker.size(rows - 1, width), ranker.size(rows, width - 1));
  std::vector<LayerPlanner> planners;
  int shortest = 0;
  for (const LeafMasks* const masks : kinds) {
    const LayerPlanner& planner = planners.emplace_back(ranker, rows, *masks, shortest, width);
    for (const WavePlan::Leaf& leaf : planner.layer().leaves) plan.leaf_ranks.push_back(leaf.from);
    if (!planner.fits() || plan.leaf_ranks.size() >= WavePlan::kNone) return std::nullopt;
    shortest = masks->width() + 1;
  }
  std::ranges::sort(plan.leaf_ranks);
  plan.exits.resize(plan.leaf_ranks.size());
  for (std::size_t i = 0; i < planners.size(); ++i) {
    planners[i].add_to(plan, i + 1 < planners.size() ? &planners[i + 1] : nullptr);
  }
  return plan;
}

}  // namespace chomp
