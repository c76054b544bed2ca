#include "solver/dense/dense_sieve.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/dense/dense_sieve.cpp"
#include <hwy/foreach_target.h>

#include "solver/dense/leaf-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace chomp::HWY_NAMESPACE {

/// In every method, `base` is the offset to report for the first bit of `won`, and `stack` is free
/// scratch space.
class Kernel {
 public:
  Kernel(const Ranker& ranker, const LeafMasks* const* masks, Offset* out)
      : ranker_(ranker), masks_(masks), out_(out) {}

  [[nodiscard]] Offset* out() const { return out_; }

  /// The loop of dense_sieve.hpp over the slices of `slab`, which starts at bit `from` of `won`.
  /// The last slice joins the shadow only if `complete_shadow`.
  void slices(Slab slab, const Word* won, std::size_t from, Word* shadow, bool complete_shadow,
              std::size_t base, Word* stack) {
    const int k = slab.rows - 1;
    Word* const inner = stack;
    stack += words_for(size(k, slab.high));
    for (int v = slab.low; v <= slab.high; from += size(k, v++)) {
      if (v > 0) widen(shadow, size(k, v - 1), ranker_, k, v);
      unite_bits(inner, shadow, BitView(won, from), size(k, v));
      const std::size_t live = live_length(inner, size(k, v));
      if (live == 0) continue;
      const Offset* const listed = out_;
      sieve(k, v, inner, live, base + from, stack);
      if (v < slab.high || complete_shadow) {
        set_each<Offset>(shadow, listed, out_, -static_cast<std::ptrdiff_t>(base + from));
      }
    }
  }

 private:
  [[nodiscard]] HWY_INLINE std::size_t size(int k, int w) const { return ranker_.size(k, w); }

  /// Sieves box(k, w), whose last zero is bit `live` - 1.
  HWY_INLINE void sieve(int k, int w, const Word* won, std::size_t live, std::size_t base,
                        Word* stack) {
    if (k <= 1) return one_row(won, base);
    const LeafMasks& masks = *masks_[k];
    if (live <= masks.size()) return leaf(masks, Leaf(BitView(won, 0), live), base);
    while (size(k, w - 1) >= live) --w;
    if (k == 2) return two_rows(w, won, base, stack);

    Word* const shadow = stack;
    const int narrow = std::min(w, masks_[k - 1]->width());
    leaf_slices(k, narrow, won, shadow, base);
    if (narrow == w) return;
    stack += words_for(size(k - 1, w));
    slices({k, narrow + 1, w}, won, size(k, narrow), shadow, false, base, stack);
  }

  /// The first position that is not won is P, and that wins its parents.
  HWY_INLINE void leaf(const LeafMasks& masks, Leaf won, std::size_t base) {
    Offset* out = out_;
    for (std::size_t rank = 0; won.first_zero(rank); won.add(masks.parents(rank))) {
      *out++ = static_cast<Offset>(base + rank);
    }
    out_ = out;
  }

  /// Sieves box(k, w) when all its slices are leaves. The shadow stays in registers and is never
  /// widened: each P-position casts at once all that widening would copy from it.
  HWY_INLINE void leaf_slices(int k, int w, const Word* won, Word* shadow_out, std::size_t base) {
    const LeafMasks& head = *masks_[k];
    const LeafMasks& slice = *masks_[k - 1];
    Offset* out = out_;
    std::size_t rank = 0;
    Leaf shadow;
    for (Leaf inner(BitView(won, 0), head.size()); inner.first_zero(rank);) {
      *out++ = static_cast<Offset>(base + rank);
      inner.add(head.parents(rank));
      shadow.add(head.shadow(rank));
    }
    for (int v = head.width() + 1; v <= w; ++v) {
      const std::size_t from = size(k, v - 1);
      const std::size_t flush = size(k - 1, v - 1);  // From here on the second row is v too.
      Leaf inner(BitView(won, from), size(k - 1, v));
      for (inner.add(shadow); inner.first_zero(rank);) {
        *out++ = static_cast<Offset>(base + from + rank);
        inner.add(slice.parents(rank));
        const Mask choices[] = {kOnlyBit(rank), slice.widened(rank)};
        shadow.add(choices[rank >= flush ? 1 : 0]);
      }
    }
    shadow.store(shadow_out);
    out_ = out;
  }

  /// Every longer row can be bitten down to the first one that is not won.
  HWY_INLINE void one_row(const Word* won, std::size_t base) {
    std::size_t i = 0;
    while (won[i] == ~Word{0}) ++i;
    *out_++ = static_cast<Offset>(base + 64 * i + std::countr_one(won[i]));
  }

  /// Each slice has at most one P-position, so the scan stops at the first zero, and it skips the
  /// words that the shadow has filled.
  HWY_NOINLINE void two_rows(int w, const Word* won, std::size_t base, Word* shadow) {
    std::fill_n(shadow, w / 64 + 2, 0);
    Offset* out = out_;
    std::size_t open = 0;
    std::size_t limit = w;  // The longest second row that the shadow has not closed.
    for (std::size_t v = 0, from = 0; v <= static_cast<std::size_t>(w); from += ++v) {
      const BitView slice(won, from);
      const std::size_t last = std::min(v, limit);
      std::size_t i = open;
      Word zeros = ~(slice.word(i) | shadow[i]);
      while (zeros == 0 && i < last / 64) {
        ++i;
        zeros = ~(slice.word(i) | shadow[i]);
      }
      const std::size_t second = 64 * i + std::countr_zero(zeros);
      if (second > last) continue;
      *out++ = static_cast<Offset>(base + from + second);
      set_bit(shadow, second);
      if (second == v) limit = v;
      if (shadow[open] == ~Word{0}) {
        while (shadow[open] == ~Word{0}) ++open;
        if (64 * open > limit) break;
      }
    }
    out_ = out;
  }

  const Ranker& ranker_;
  const LeafMasks* const* masks_;
  Offset* out_;
};

Offset* run_sieve(const Ranker& ranker, const LeafMasks* const* masks, Slab slab, const Word* won,
                  Word* shadow, Word* stack, Offset* out) {
  Kernel kernel(ranker, masks, out);
  kernel.slices(slab, won, 0, shadow, true, 0, stack);
  return kernel.out();
}

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chomp {

HWY_EXPORT(run_sieve);

DenseSieve::DenseSieve(const Ranker& ranker, std::size_t capacity)
    : ranker_(ranker),
      masks_(ranker.box().rows),
      found_(std::make_unique_for_overwrite<Offset[]>(capacity)) {
  // Each row takes a shadow and an inner bitmap from the stack.
  std::size_t words = 0;
  for (int k = 0; k < ranker.box().rows; ++k) {
    words += 2 * words_for(std::min<std::size_t>(capacity, ranker.size(k, ranker.box().cols)));
  }
  stack_ = Bitmap(64 * words);
  for (int k = 2; k < ranker.box().rows; ++k) masks_[k] = &LeafMasks::of(k);
}

std::span<const Offset> DenseSieve::sieve(Slab slab, const Word* won, Word* shadow) {
  if (slab.low == 0) bits::clear(shadow, 1);
  return {found_.get(), HWY_DYNAMIC_DISPATCH(run_sieve)(ranker_, masks_.data(), slab, won, shadow,
                                                        stack_.data(), found_.get())};
}

}  // namespace chomp
#endif
