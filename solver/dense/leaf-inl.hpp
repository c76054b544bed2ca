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
  static constexpr std::size_t kWords = kLeafBits / 64;

  HWY_INLINE Leaf() {
    for (Vector& part : parts_) part = hn::Zero(Tag());
  }
  HWY_INLINE explicit Leaf(Mask mask) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) parts_[i] = load(mask, i);
  }
  /// The bits of `bits` from `from` on.
  HWY_INLINE Leaf(const Word* bits, std::size_t from) {
    const Mask bytes = reinterpret_cast<Mask>(bits) + from / 8;
    const auto shift = static_cast<int>(from % 8);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) {
      parts_[i] = hn::Or(hn::ShiftRightSame(load(bytes, i), shift),
                         hn::ShiftLeftSame(load(bytes + 1, i), 8 - shift));
    }
  }
  /// Only `size` of them, followed by ones.
  HWY_INLINE Leaf(const Word* bits, std::size_t from, std::size_t size) : Leaf(bits, from) {
    add(kBitsFrom(size));
  }

  HWY_INLINE void add(const Leaf& other) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) parts_[i] = hn::Or(parts_[i], other.parts_[i]);
  }
  HWY_INLINE void add(Mask mask) {
    add(Leaf(mask));
  }
  HWY_INLINE void store(void* out) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) {
      hn::StoreU(parts_[i], Tag(), static_cast<Word*>(out) + i * kLanes);
    }
  }
  /// The same as add(), for a leaf in memory.
  static HWY_INLINE void add_to(std::uint8_t* stored, Mask mask) {
    Leaf leaf(stored);
    leaf.add(mask);
    leaf.store(stored);
  }

  /// How many words come before the first zero, or kWords.
  [[nodiscard]] HWY_INLINE std::size_t full_words() const {
    return hwy::Num0BitsBelowLS1Bit_Nonzero64(~fullness());
  }
  [[nodiscard]] HWY_INLINE bool is_full() const {
    return fullness() == low_bits(kWords);
  }
  /// Finds the first zero, if there is one. That is the only branch.
  HWY_INLINE bool first_zero(std::size_t& index) const {
    HWY_ALIGN Word words[kWords];
    store(words);
    const std::uint64_t full = fullness();
    if (full == low_bits(kWords)) return false;
    const std::size_t word = std::countr_one(full);
    index = 64 * word + std::countr_one(words[word]);
    return true;
  }
  /// Only the first zero, as a one. There must be one. This is ready sooner than its index.
  [[nodiscard]] HWY_INLINE Leaf first_zero_alone() const {
    const std::uint64_t words = fullness() + 1;  // That word, and some that have no zero.
    Leaf alone;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) {
      const std::uint8_t lanes[8] = {static_cast<std::uint8_t>(words >> i * kLanes)};
      const Vector lowest = hn::AndNot(parts_[i], hn::Add(parts_[i], hn::Set(Tag(), 1)));
      alone.parts_[i] = hn::IfThenElseZero(hn::LoadMaskBits(Tag(), lanes), lowest);
    }
    return alone;
  }

 private:
  static constexpr std::size_t kParts = kWords / kLanes;
  static_assert(kWords + 1 <= kSlackWords);

  static HWY_INLINE Vector load(Mask bytes, std::size_t part) {
    Vector loaded;
    std::memcpy(&loaded.raw, bytes + part * sizeof loaded, sizeof loaded);
    return loaded;
  }

  /// A bit for each word that has no zero.
  [[nodiscard]] HWY_INLINE std::uint64_t fullness() const {
    std::uint64_t full = 0;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kParts; ++i) {
      std::uint8_t lanes[8];
      hn::StoreMaskBits(Tag(), hn::Eq(parts_[i], hn::Set(Tag(), ~Word{0})), lanes);
      full |= std::uint64_t{lanes[0]} << i * kLanes;
    }
    return full;
  }

  Vector parts_[kParts];
};

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
