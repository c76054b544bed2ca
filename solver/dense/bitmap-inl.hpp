// The bodies of the operations in bitmap.hpp. Highway includes this file once per instruction set,
// so that the sieve can inline them.
#if defined(CHOMP_BITMAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CHOMP_BITMAP_INL
#undef CHOMP_BITMAP_INL
#else
#define CHOMP_BITMAP_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>

#include "solver/dense/bitmap.hpp"

HWY_BEFORE_NAMESPACE();
namespace chomp::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "bitmaps are also addressed by byte");

using Tag = hn::CappedTag<Word, 8>;
using Vector = hn::Vec<Tag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// A bitmap, seen from a bit that need not start a word.
class BitView {
 public:
  HWY_INLINE BitView(const Word* bits, std::size_t from)
      : words_(bits + from / 64), shift_(static_cast<int>(from % 64)) {}

  [[nodiscard]] HWY_INLINE Word word(std::size_t i) const {
    return (words_[i] >> shift_) | (words_[i + 1] << 1U << (63 - shift_));
  }
  /// kLanes words from word(i) on.
  [[nodiscard]] HWY_INLINE Vector vector(std::size_t i) const {
    const Vector low = hn::LoadU(Tag(), words_ + i);
    const Vector high = hn::LoadU(Tag(), words_ + i + 1);
    return hn::Or(hn::ShiftRightSame(low, shift_),
                  hn::ShiftLeftSame(hn::Add(high, high), 63 - shift_));
  }

 private:
  const Word* words_;
  int shift_;
};

/// Like BitView, from bit 0.
struct WordView {
  const Word* words;

  [[nodiscard]] HWY_INLINE Word word(std::size_t i) const { return words[i]; }
  [[nodiscard]] HWY_INLINE Vector vector(std::size_t i) const {
    return hn::LoadU(Tag(), words + i);
  }
};

/// The union of two bitmaps, worked out where it is read.
struct UnionView {
  WordView first;
  BitView second;

  [[nodiscard]] HWY_INLINE Word word(std::size_t i) const { return first.word(i) | second.word(i); }
  [[nodiscard]] HWY_INLINE Vector vector(std::size_t i) const {
    return hn::Or(first.vector(i), second.vector(i));
  }
};

HWY_INLINE bool is_full(Vector words) {
  return hn::AllTrue(Tag(), hn::Eq(words, hn::Set(Tag(), ~Word{0})));
}

HWY_INLINE Word low_bits(std::size_t count) {
  return (Word{1} << count) - 1;
}

HWY_INLINE void copy_bits(Word* out, BitView in, std::size_t count) {
  for (std::size_t i = 0; 64 * i < count; i += kLanes) hn::StoreU(in.vector(i), Tag(), out + i);
}

/// out = aligned | in. `out` may be `aligned`.
HWY_INLINE void unite_bits(Word* out, const Word* aligned, BitView in, std::size_t count) {
  for (std::size_t i = 0; 64 * i < count; i += kLanes) {
    hn::StoreU(hn::Or(hn::LoadU(Tag(), aligned + i), in.vector(i)), Tag(), out + i);
  }
}

template <typename View>
HWY_INLINE std::size_t live_length(View in, std::size_t count) {
  std::size_t i = count / 64;
  Word zeros = ~in.word(i) & low_bits(count % 64);
  if (zeros == 0) {
    while (i >= kLanes && is_full(in.vector(i - kLanes))) i -= kLanes;
    while (zeros == 0 && i > 0) zeros = ~in.word(--i);
  }
  return 64 * i + std::bit_width(zeros);
}

/// If there is none below `end`, it returns at least that.
template <typename View>
HWY_INLINE std::size_t first_zero(View in, std::size_t end) {
  for (std::size_t i = 0; 64 * i < end; i += kLanes) {
    const auto lane = hn::FindFirstTrue(Tag(), hn::Ne(in.vector(i), hn::Set(Tag(), ~Word{0})));
    if (lane >= 0) return 64 * (i + lane) + std::countr_one(in.word(i + lane));
  }
  return end;
}

HWY_INLINE void widen(Word* bitmap, std::size_t length, const Ranker& ranker, int k, int w) {
  if (w == 1) {
    // Every piece is the one bit of the empty board, and a tall shape has thousands of them.
    std::fill_n(bitmap, k / 64 + 1, 0 - (bitmap[0] & 1U));
    return;
  }
  std::size_t end = length;
  int rows = k - 1;
  const int fewest = ranker.rows_below(w);
  for (; rows >= fewest && ranker.sizes(rows)[w - 1] >= 64; --rows) {
    const std::size_t count = ranker.sizes(rows)[w - 1];
    const std::size_t kept = end % 64;
    Word* const out = bitmap + end / 64;
    *out = (*out & low_bits(kept)) | (BitView(bitmap, length - count).word(0) << kept);
    copy_bits(out + 1, BitView(bitmap, length - count + 64 - kept), count + kept - 64);
    end += count;
  }
  if (rows < fewest) return;

  // The remaining pieces all lie in A's last 64 bits, so they are put together in registers.
  const Word last =
      length >= 64 ? BitView(bitmap, length - 64).word(0) : bitmap[0] << (64 - length);
  Word pending = bitmap[end / 64] & low_bits(end % 64);
  for (; rows >= fewest; --rows) {
    const std::size_t count = ranker.sizes(rows)[w - 1];
    const Word piece = last >> (64 - count);
    pending |= piece << end % 64;
    bitmap[end / 64] = pending;
    pending = end % 64 + count >= 64 ? piece >> 1U >> (63 - end % 64) : pending;
    end += count;
  }
  bitmap[end / 64] = pending;
}

/// Goes by bytes, since neighbours in one word would each wait for the other's store. A table
/// takes fewer instructions than a shift.
HWY_INLINE void set_in_byte(std::uint8_t* bytes, std::size_t index) {
  static constexpr auto kBits = [] {
    std::array<std::uint8_t, 256> bits{};
    for (unsigned i = 0; i < bits.size(); ++i) bits[i] = static_cast<std::uint8_t>(1U << i % 8);
    return bits;
  }();
  bytes[index / 8] |= kBits[index % kBits.size()];
}

HWY_INLINE void set_each(Word* out, const Offset* begin, const Offset* end, std::ptrdiff_t shift) {
  auto* bytes = reinterpret_cast<std::uint8_t*>(out);
  if (shift < 0 || shift % 8 != 0) {
#pragma GCC unroll 4
    for (; begin != end; ++begin) set_in_byte(bytes, static_cast<std::size_t>(*begin + shift));
    return;
  }
  bytes += shift / 8;
#pragma GCC unroll 8
  for (; begin != end; ++begin) set_in_byte(bytes, *begin);
}

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
