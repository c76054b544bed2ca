// Sieving a box as wave_plan.hpp lays it out. Highway includes this file once per instruction set.
//
// No loop here has a branch that depends on a value of the game, except the one that ends it. An
// entry is always written, and the end of its list only moves on if the entry is wanted.
#if defined(CHOMP_WAVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CHOMP_WAVE_INL
#undef CHOMP_WAVE_INL
#else
#define CHOMP_WAVE_INL
#endif

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>

#include "solver/dense/leaf-inl.hpp"
#include "solver/dense/wave_scratch.hpp"

HWY_BEFORE_NAMESPACE();
namespace chomp::HWY_NAMESPACE {

/// For one box, of which the positions from `live` on are all won.
class Wave {
 public:
  Wave(const WavePlan& plan, WaveScratch& scratch, const Word* won, std::size_t live)
      : plan_(plan),
        won_(won),
        live_(live),
        slots_(scratch.slots.at_least(plan.scratch_bytes)),
        queue_(scratch.queue.at_least(plan.widest_level * kLeafBits + 1)),
        specials_(scratch.specials.at_least(plan.widest_level * kLeafBits)),
        counts_(scratch.counts.at_least(plan.leaf_ranks.size())),
        found_(scratch.found.at_least(plan.most_finds)),
        found_end_(found_),
        carried_(scratch.carried.at_least(plan.most_finds + 1)),
        carried_end_(carried_) {}

  /// Lists the P-positions in rank order, plus `base`, and returns the end of the list.
  HWY_NOINLINE Offset* sieve(std::size_t base, Offset* out) {
    for (const WavePlan::Layer& layer : plan_.layers) {
      if (layer.leaves.front().from >= live_) break;
      sow(layer);
      // A leaf follows its children in rank order, so after one dead level all are dead.
      for (std::size_t level = 0; level + 1 < layer.level_starts.size() &&
                                  layer.leaves[layer.level_starts[level]].from < live_;
           ++level) {
        pass_on(*layer.masks, settle(*layer.masks, gather(layer, level)));
      }
    }
    return list_in_order(base, out);
  }

 private:
  using Turn = WavePlan::Turn;
  using Find = WavePlan::Find;
  using Carried = WaveScratch::Carried;

  [[nodiscard]] std::size_t count_live(const std::vector<std::uint32_t>& ranks) const {
    return std::ranges::lower_bound(ranks, live_) - ranks.begin();
  }

  /// Makes the layer's seeds from what is carried, and keeps what goes on.
  HWY_NOINLINE void sow(const WavePlan::Layer& layer) {
    std::uint8_t* const seeds = slots_ + WavePlan::kSeeds;
    std::memset(slots_, 0, WavePlan::kSeeds + kLeafBytes * count_live(layer.seed_ranks));
    const Mask* const masks = layer.seed_masks.data();
    const std::uint16_t* const next_seeds = layer.next_seeds.data();
    const Suffix* const next_suffixes = layer.next_suffixes.data();
    Carried* kept = carried_;
    for (const Carried item : std::span(carried_, carried_end_)) {
      Leaf::add_to(seeds + kLeafBytes * item.seed, masks[item.suffix]);
      const Carried next{next_seeds[item.seed], next_suffixes[item.suffix]};
      *kept = next;
      kept += std::max(next.seed, next.suffix) != WavePlan::kNone ? 1 : 0;
    }
    carried_end_ = kept;
  }

  /// Stores a leaf, and queues it with its next P-position if it has one. Returns the queue's end.
  static HWY_INLINE Turn* enqueue(const Leaf& won, std::uint8_t* slot, Turn turn, Mask parents,
                                  Turn* end) {
    won.store(slot);
    const std::size_t word = won.full_words();
    const std::size_t rank = 64 * word + std::countr_one(reinterpret_cast<const Word*>(slot)[word]);
    hwy::Prefetch(parents + kLeafBytes * (rank % kLeafBits));
    *end = turn;
    end->find.rank = static_cast<std::uint16_t>(rank);
    return end + 1 - word / Leaf::kWords;
  }

  /// Works out the shadows of a level's leaves, and what they win. Returns the end of the queue.
  [[nodiscard]] HWY_NOINLINE Turn* gather(const WavePlan::Layer& layer, std::size_t level) const {
    std::uint8_t* const slots = slots_;
    const Word* const won = won_;
    const std::size_t live = live_;
    const std::size_t rows = layer.fixed_rows;
    const Mask parents = layer.masks->parents(0);
    const WavePlan::Leaf* leaf = layer.leaves.data() + layer.level_starts[level];
    const WavePlan::Leaf* const end = layer.leaves.data() + layer.level_starts[level + 1];
    const WavePlan::Source* source = layer.sources.data() + layer.level_starts[level] * rows;
    std::uint8_t* shadow_out = slots + layer.shadows[level % 2];
    Turn* queue_end = queue_;
    for (; leaf != end && leaf->from < live; ++leaf) {
      Leaf all(won, leaf->from, leaf->size);
      all.add(slots + WavePlan::kShortUnit * leaf->seed);
      for (const WavePlan::Source* const last = source + rows; source != last; ++source) {
        Leaf shadow(slots + source->shadow);
        shadow.add(slots + source->cast);
        shadow.store(shadow_out);
        shadow_out += kLeafBytes;
        all.add(shadow);
      }
      std::uint8_t* const slot = slots + WavePlan::kShortUnit * leaf->turn.won;
      Leaf().store(slot + kLeafBytes);
      queue_end = enqueue(all, slot, leaf->turn, parents, queue_end);
    }
    return queue_end;
  }

  /// Takes the P-position at the head of the queue, until there is none. Returns the end of those
  /// that are special.
  HWY_NOINLINE const Turn* settle(const LeafMasks& masks, Turn* queue_end) {
    const Mask parents = masks.parents(0);
    std::uint8_t* const slots = slots_;
    Find* found = found_end_;
    Turn* special_end = specials_;
    for (const Turn* head = queue_; head != queue_end; ++head) {
      const std::size_t rank = head->find.rank;
      std::uint8_t* const slot = slots + WavePlan::kShortUnit * head->won;
      Leaf all(slot);
      all.add(parents + kLeafBytes * rank);
      const Turn turn = *head;
      *found++ = head->find;
      const bool is_special = rank >= head->special;
      *special_end = turn;
      special_end += is_special ? 1 : 0;
      set_bit(reinterpret_cast<Word*>(slot + kLeafBytes), rank);
      queue_end = enqueue(all, slot, turn, parents, queue_end);
    }
    found_end_ = found;
    return special_end;
  }

  /// Casts a level's flush P-positions in full, and carries the special ones on.
  HWY_NOINLINE void pass_on(const LeafMasks& masks, const Turn* special_end) {
    const WavePlan::Exit* const exits = plan_.exits.data();
    const std::span<const Mask> casts = masks.casts();
    const std::span<const Suffix> below = masks.below();
    std::uint8_t* const slots = slots_;
    Carried* end = carried_end_;
    for (const Turn* turn = specials_; turn != special_end; ++turn) {
      const std::size_t rank = turn->find.rank;
      const WavePlan::Exit exit = exits[turn->find.leaf];
      Leaf::add_to(slots + WavePlan::kShortUnit * turn->won + kLeafBytes,
                   casts[2 * rank + exit.is_flush]);
      *end = {exit.seed, below[rank]};
      end += exit.seed != WavePlan::kNone ? 1 : 0;
    }
    carried_end_ = end;
  }

  /// A counting sort by leaf. Those of one leaf were found in order.
  HWY_NOINLINE Offset* list_in_order(std::size_t base, Offset* out) const {
    const std::span<const Find> found(found_, found_end_);
    const std::span counts(counts_, count_live(plan_.leaf_ranks));
    std::ranges::fill(counts, 0);
    std::fill_n(out, found.size(), 0);  // In order, the memory is quicker to fetch.
#pragma GCC unroll 4
    for (const Find& find : found) ++counts[find.leaf];
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
    const std::uint32_t* const starts = plan_.leaf_ranks.data();
#pragma GCC unroll 4
    for (const Find& find : found) {
      out[counts[find.leaf]++] = static_cast<Offset>(base + starts[find.leaf] + find.rank);
    }
    return out + found.size();
  }

  const WavePlan& plan_;
  const Word* won_;
  std::size_t live_;
  std::uint8_t* slots_;
  Turn* queue_;
  Turn* specials_;
  std::uint32_t* counts_;
  Find* found_;
  Find* found_end_;
  Carried* carried_;
  Carried* carried_end_;
};

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
