// The bitmaps with which a box of two rows is sieved, a slice at a time. Highway includes this file
// once per instruction set.
#if defined(CHOMP_TWO_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CHOMP_TWO_ROWS_INL
#undef CHOMP_TWO_ROWS_INL
#else
#define CHOMP_TWO_ROWS_INL
#endif

#include "solver/dense/leaf-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace chomp::HWY_NAMESPACE {

/// What is won in a box of two rows.
struct Won {
  const Word* words;

  [[nodiscard]] HWY_INLINE WordView all() const { return {words}; }
  [[nodiscard]] HWY_INLINE Leaf leaf(std::size_t from) const { return {words, from}; }
};

/// The same for a wide box. Little of that is read, so its two sources are not united first.
struct WonByEither {
  const Word* shadow;
  const Word* won;
  std::size_t origin;  ///< Of the box in `won`.

  [[nodiscard]] HWY_INLINE UnionView all() const { return {{shadow}, {won, origin}}; }
  [[nodiscard]] HWY_INLINE Leaf leaf(std::size_t from) const {
    Leaf both(shadow, from);
    both.add(Leaf(won, origin + from));
    return both;
  }
};

/// The shadow of the first of two rows, in leaves. The first leaf stays in registers.
class RowShadow {
 public:
  HWY_INLINE RowShadow(Word* far_words, std::size_t longest)
      : far_(reinterpret_cast<std::uint8_t*>(far_words)) {
    for (std::size_t at = kLeafBits; at <= longest; at += kLeafBits) Leaf().store(far_ + at / 8);
    close_after(longest);
  }

  /// Marks the longer ones, as far as claim() reads them for this `last` or less.
  HWY_INLINE void close_after(std::size_t last) {
    const Mask rest = kBitsFrom(last % kLeafBits + 1);
    if (last < kLeafBits) return near_.add(rest);
    Leaf::add_to(far_ + last / kLeafBits * kLeafBytes, rest);
  }

  /// Finds and marks the first second row up to `last` that neither it nor the slice at `from` has.
  template <typename Source>
  HWY_INLINE bool claim(const Source& won, std::size_t from, std::size_t last,
                        std::size_t& second) {
    Leaf all = won.leaf(from);
    all.add(near_);
    if (!all.is_full()) return claim_in(all, near_, 0, last, second);
    for (std::size_t at = kLeafBits; at <= last; at += kLeafBits) {
      Leaf own(far_ + at / 8);
      all = won.leaf(from + at);
      all.add(own);
      if (all.is_full()) continue;
      if (!claim_in(all, own, at, last, second)) return false;
      own.store(far_ + at / 8);
      return true;
    }
    return false;
  }

 private:
  static HWY_INLINE bool claim_in(const Leaf& all, Leaf& own, std::size_t at, std::size_t last,
                                  std::size_t& second) {
    all.first_zero(second);
    second += at;
    if (second > last) return false;
    own.add(all.first_zero_alone());
    return true;
  }

  Leaf near_;
  std::uint8_t* far_;
};

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
