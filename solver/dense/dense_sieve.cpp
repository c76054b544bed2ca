#include "solver/dense/dense_sieve.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/dense/dense_sieve.cpp"
#include <hwy/foreach_target.h>

#include "solver/dense/two_rows-inl.hpp"
#include "solver/dense/wave-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace chomp::HWY_NAMESPACE {

/// In every method, `base` is the offset to report for the first bit of `won`, and `stack` is free
/// scratch space.
class Kernel {
 public:
  Kernel(const Ranker& ranker, const Leaves& leaves, WaveScratch& waves, Offset* out)
      : ranker_(ranker), leaves_(leaves), masks_(leaves.masks()), waves_(waves), out_(out) {}

  [[nodiscard]] Offset* out() const { return out_; }

  /// The loop of dense_sieve.hpp over the slices of `slab`, which starts at bit `from` of `won`.
  void slices(Slab slab, const Word* won, std::size_t from, Word* shadow, std::size_t base,
              Word* stack) {
    const int k = slab.rows - 1;
    const Rank* const size = ranker_.sizes(k);
    Word* const inner = stack;
    stack += words_for(size[slab.high]);
    for (int v = slab.low; v <= slab.high; from += size[v++]) {
      if (v > 0) widen(shadow, size[v - 1], ranker_, k, v);
      const Offset* const listed = out_;
      next_slice_ = won + (from + size[v]) / 64;
      next_words_ = v < slab.high ? size[v + 1] / 64 : 0;
      const WonByEither either{shadow, won, from};
      if (k == 1) {
        one_line(either.all(), size[v], base + from);
      } else if (k == 2 && size[v] >= kWideBox) {
        two_rows(either, live_length(either.all(), size[v]), base + from, stack);
      } else {
        unite_bits(inner, shadow, BitView(won, from), size[v]);
        sieve(k, v, inner, live_length(WordView{inner}, size[v]), base + from, stack);
      }
      set_each(shadow, listed, out_, -static_cast<std::ptrdiff_t>(base + from));
    }
  }

  /// Sieves the first `live` positions of k rows and returns true, if they are worth a wave.
  HWY_INLINE bool try_wave(int k, const Word* won, std::size_t live, std::size_t base) {
    const WavePlan* const plan = leaves_.wave_for(k, live);
    if (plan != nullptr) out_ = Wave(*plan, waves_, won, live).sieve(base, out_);
    return plan != nullptr;
  }

 private:
  /// From this many rows on, three columns are quicker by_columns() than row by row.
  static constexpr int kTallRows = 24;
  /// In positions: see WonByEither.
  static constexpr Rank kWideBox = Rank{1} << 16U;

  /// Sieves box(k, w), whose last zero is bit `live` - 1. Nobody needs the shadow after the last
  /// slice. So that slice overwrites `won` and starts the loop again, and a tall shape takes no
  /// more stack than a low one.
  HWY_INLINE void sieve(int k, int w, Word* won, std::size_t live, std::size_t base, Word* stack) {
    for (; live > 0; --k) {
      if (k <= 1) return one_line(WordView{won}, live, base);
      const LeafMasks* const masks = masks_[k].get();
      if (masks != nullptr && live <= masks->size()) {
        return leaf(*masks, Leaf(won, 0, live), base);
      }
      if (try_wave(k, won, live, base)) return;
      const Rank* const size = ranker_.sizes(k);
      for (w = std::min(w, ranker_.bound(k)); size[w - 1] >= live;) --w;
      if (w <= 1) return one_line(WordView{won}, live, base);
      if (k == 2) return two_rows(Won{won}, live, base, stack);
      if (w == 2 || (w == 3 && k >= kTallRows)) return by_columns(k, w, won, live, base, stack);

      Word* const shadow = stack;
      const Rank* const slice = ranker_.sizes(k - 1);
      int low = 0;
      if (masks == nullptr) {
        shadow[0] = 0;
      } else {
        low = std::min(w, masks_[k - 1]->width()) + 1;
        leaf_slices(k, low - 1, won, shadow, base);
        if (low > w) return;
      }
      if (low < w) {
        slices({k, low, w - 1}, won, size[low - 1], shadow, base, stack + words_for(slice[w]));
      }
      widen(shadow, slice[w - 1], ranker_, k - 1, w);
      unite_bits(won, shadow, BitView(won, size[w - 1]), slice[w]);
      base += size[w - 1];
      live = live_length(WordView{won}, slice[w]);
    }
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
    const Rank* const starts = ranker_.sizes(k);
    const Rank* const size = ranker_.sizes(k - 1);
    const std::span<const Mask> casts = slice.casts();
    Leaf shadow;
    for (Leaf inner(won, 0, head.size()); inner.first_zero(rank);) {
      *out++ = static_cast<Offset>(base + rank);
      inner.add(head.parents(rank));
      shadow.add(casts[head.below()[rank]]);
    }
    for (int v = head.width() + 1; v <= w; ++v) {
      const std::size_t from = starts[v - 1];
      const std::size_t flush = size[v - 1];  // From here on the second row is v too.
      Leaf inner(won, from, size[v]);
      for (inner.add(shadow); inner.first_zero(rank);) {
        *out++ = static_cast<Offset>(base + from + rank);
        inner.add(slice.parents(rank));
        shadow.add(casts[2 * rank + (rank >= flush ? 1 : 0)]);
      }
    }
    shadow.store(shadow_out);
    out_ = out;
  }

  /// A single row or column. Every longer one can be bitten down to the first that is not won.
  template <typename View>
  HWY_INLINE void one_line(View won, std::size_t count, std::size_t base) {
    const std::size_t first = first_zero(won, count);
    if (first < count) *out_++ = static_cast<Offset>(base + first);
  }

  /// Each slice has at most one P-position, its first zero. On a long board many of the slices are
  /// won outright, and they come first. The scan is slow for what it reads, so it also fetches the
  /// next box.
  template <typename Source>
  HWY_NOINLINE void two_rows(const Source won, std::size_t live, std::size_t base,
                             Word* far_words) {
    if (live == 0) return;
    const std::size_t longest = std::min(ranker_.first_row(2, live - 1), ranker_.bound(1));
    RowShadow shadow(far_words, longest);
    Offset* out = out_;
    const Word* ahead = next_slice_;
    const Word* const next_end = ahead + next_words_;
    std::size_t limit = longest;  // The longest second row that the shadow has not closed.
    const int first = ranker_.first_row(2, first_zero(won.all(), live));
    for (std::size_t v = first, from = ranker_.size(2, first - 1); from < live;
         from += std::min(v++, longest) + 1) {
      hwy::Prefetch(ahead);
      hwy::Prefetch(ahead + Leaf::kWords);
      ahead = std::min(ahead + 2 * Leaf::kWords, next_end);
      std::size_t second = 0;
      if (!shadow.claim(won, from, std::min(v, limit), second)) continue;
      *out++ = static_cast<Offset>(base + from + second);
      if (HWY_UNLIKELY(second == v)) shadow.close_after(limit = v);
      if (out > out_ + limit) break;  // Each has taken another of the second rows up to `limit`.
    }
    out_ = out;
  }

  /// For two or three columns, with the heights a >= b >= c. In rank order c changes slowest, and a
  /// runs from b to k. Like a slice of two_rows(), such a run has at most one P-position.
  HWY_NOINLINE void by_columns(int k, int w, const Word* won, std::size_t live, std::size_t base,
                               Word* stack) {
    const std::size_t rows = k;
    const std::size_t highest_b = k - ranker_.rows_below(2);
    const std::size_t pairs = ranker_.size(k, 2);
    const std::size_t words = rows / 64 + 2;
    // The shadows, which mark what a bite in the third or the second column wins.
    Word* const second = stack;          // By a: some (a, j, min(j, c)) with j < b is P.
    Word* const flush = second + words;  // By a: some (a, j, j) with j < c is P.
    Word* const third = flush + words;   // Like the runs of c = 0: some (a, b, j) with j < c is P.
    std::fill_n(flush, words + pairs / 64 + 2, 0);

    Offset* out = out_;
    const std::size_t highest_c = w == 3 ? k - ranker_.rows_below(3) : 0;
    // A position with some c has the bit `origin` + that of its pair (a, b).
    for (std::size_t c = 0, origin = 0, first = 0; c <= highest_c && origin + first < live; ++c) {
      std::copy_n(flush, words, second);
      for (std::size_t b = c, at = first; b <= highest_b; at += rows + 1 - b++) {
        const BitView run(won, origin + at);
        const BitView by_third(third, at);
        const BitView by_second(second, b);
        std::size_t i = 0;
        Word zeros = ~(run.word(0) | by_third.word(0) | by_second.word(0));
        while (zeros == 0 && i < (rows - b) / 64) {
          ++i;
          zeros = ~(run.word(i) | by_third.word(i) | by_second.word(i));
        }
        const std::size_t excess = 64 * i + std::countr_zero(zeros);
        if (excess > rows - b) continue;
        *out++ = static_cast<Offset>(base + origin + at + excess);
        set_bit(third, at + excess);
        set_bit(second, b + excess);
        if (b == c) set_bit(flush, b + excess);
        if (excess > 0) continue;
        // A bite in the first column takes all with a greater b here.
        if (b == c) live = 0;
        break;
      }
      first += rows + 1 - c;
      origin += pairs - first;
    }
    out_ = out;
  }

  const Ranker& ranker_;
  const Leaves& leaves_;
  const std::unique_ptr<const LeafMasks>* masks_;
  WaveScratch& waves_;
  Offset* out_;
  const Word* next_slice_ = nullptr;  // What slices() will read next.
  std::size_t next_words_ = 0;
};

Offset* run_sieve(const Ranker& ranker, const Leaves& leaves, WaveScratch& waves, Slab slab,
                  const Word* won, Word* shadow, bool shadow_is_wanted, Word* stack, Offset* out) {
  Kernel kernel(ranker, leaves, waves, out);
  if (shadow_is_wanted || slab.low > 0 ||
      !kernel.try_wave(slab.rows, won, live_length(WordView{won}, slab.size(ranker)), 0)) {
    kernel.slices(slab, won, 0, shadow, 0, stack);
  }
  return kernel.out();
}

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chomp {

HWY_EXPORT(run_sieve);

DenseSieve::DenseSieve(const Ranker& ranker, const Leaves& leaves, std::size_t capacity)
    : ranker_(ranker), leaves_(leaves), found_(std::make_unique_for_overwrite<Offset[]>(capacity)) {
  // A nested call has a shorter row and one row fewer, and so at most half of the positions. Each
  // takes an inner bitmap and a shadow from the stack.
  std::size_t words = 0;
  for (std::size_t bits = capacity; bits > 0; bits /= 2) words += 2 * words_for(bits);
  stack_ = Bitmap(64 * words);
}

std::span<const Offset> DenseSieve::sieve(Slab slab, const Word* won, Word* shadow,
                                          bool shadow_is_wanted) {
  if (slab.low == 0) bits::clear(shadow, 1);
  return {found_.get(),
          HWY_DYNAMIC_DISPATCH(run_sieve)(ranker_, leaves_, waves_, slab, won, shadow,
                                          shadow_is_wanted, stack_.data(), found_.get())};
}

}  // namespace chomp
#endif
