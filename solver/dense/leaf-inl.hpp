// A leaf's bitmap, held in SIMD registers. Highway includes this file once per instruction set.
#if defined(CHOMP_LEAF_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CHOMP_LEAF_INL
#undef CHOMP_LEAF_INL
#else
#define CHOMP_LEAF_INL
#endif

#include <cstring>

#include "solver/dense/bitmap-inl.hpp"
#include "solver/dense/leaf_masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace chomp::HWY_NAMESPACE {

class Leaf {
 public:
  HWY_INLINE Leaf() {
    for (Vector& part : parts_) part = hn::Zero(Tag());
  }
  /// The first `size` bits of `bits`, followed by ones.
  HWY_INLINE Leaf(BitView bits, std::size_t size) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) parts_[i] = bits.vector(i * kLanes);
    add(kBitsFrom(size));
  }

  HWY_INLINE void add(Mask mask) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) {
      Vector part;
      std::memcpy(&part.raw, mask + i * sizeof part, sizeof part);
      parts_[i] = hn::Or(parts_[i], part);
    }
  }
  HWY_INLINE void add(const Leaf& other) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) parts_[i] = hn::Or(parts_[i], other.parts_[i]);
  }
  HWY_INLINE void store(Word* out) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) hn::StoreU(parts_[i], Tag(), out + i * kLanes);
  }

  /// Finds the first zero, if there is one. That is the only branch.
  HWY_INLINE bool first_zero(std::size_t& index) const {
    HWY_ALIGN Word words[kWords];
    store(words);
    std::uint64_t full = 0;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) {
      std::uint8_t lanes[8];
      hn::StoreMaskBits(Tag(), hn::Eq(parts_[i], hn::Set(Tag(), ~Word{0})), lanes);
      full |= std::uint64_t{lanes[0]} << i * kLanes;
    }
    if (full == low_bits(kWords)) return false;
    const std::size_t word = std::countr_one(full);
    index = 64 * word + std::countr_one(words[word]);
    return true;
  }

 private:
  static constexpr std::size_t kWords = kLeafBits / 64;
  static constexpr std::size_t kParts = kWords / kLanes;
  static_assert(kWords + 1 <= kSlackWords);

  Vector parts_[kParts];
};

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
