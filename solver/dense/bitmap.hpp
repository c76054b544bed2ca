// Bitmaps in rank order, and the SIMD operations on them, chosen for the processor at run time.
//
// A bitmap does not know its length. Bits past the length are unspecified: operations read and
// overwrite up to kSlackWords beyond it, which spares every loop its remainder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "solver/core/ranks.hpp"
#include "solver/table/codec.hpp"

namespace chomp {

using Word = std::uint64_t;

inline constexpr std::size_t kSlackWords = 40;

/// The words that a bitmap of `bits` needs, its slack included, in whole cache lines.
constexpr std::size_t words_for(std::size_t bits) {
  return (bits + 511) / 512 * 8 + kSlackWords;
}

/// Owns the words of a bitmap. They start out unspecified, and untouched pages cost no memory.
class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(std::size_t bits);

  [[nodiscard]] Word* data() { return aligned_; }
  [[nodiscard]] const Word* data() const { return aligned_; }

 private:
  std::unique_ptr<Word[]> words_;
  Word* aligned_ = nullptr;
};

inline void set_bit(Word* bits, std::size_t index) {
  bits[index / 64] |= Word{1} << index % 64;
}

namespace bits {

void clear(Word* out, std::size_t count);
/// out[i] = in[from + i] for i < count.
void copy(Word* out, const Word* in, std::size_t from, std::size_t count);
/// out[i] |= in[from + i] for i < count.
void merge(Word* out, const Word* in, std::size_t from, std::size_t count);
/// One past the last zero among the first `count` bits; 0 if they are all ones.
std::size_t live_length(const Word* in, std::size_t count);

/// Finds the first bit that is zero in all three, and sets it in each. They must have one, and be
/// whole cache lines.
int claim_least(Word* first, Word* second, Word* third);

/// Extends a bitmap A over box(k, w - 1) to box(k, w), where a new position takes the value of
/// itself with every row cut to w - 1. In rank order that is only copying: append A's last
/// size(k - 1, w - 1) bits, then A's last size(k - 2, w - 1), and so on down to A's last bit.
///
///     box(2, 1)   00 10 11        box(2, 2)   00 10 11 20 21 22
///     A            a  b  c                     a  b  c  b  c  c
///
/// Within a shape, the pieces stop at the first row that cannot have the length w.
///
/// A ends at bit `length`. Only its last slice is read, so its head may be left out.
void widen(Word* bitmap, std::size_t length, const Ranker& ranker, int k, int w);

/// Sets out[offset + shift] for each offset.
void set_each(Word* out, std::span<const Offset> offsets, std::ptrdiff_t shift);

}  // namespace bits
}  // namespace chomp
