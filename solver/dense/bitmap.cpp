#include "solver/dense/bitmap.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/dense/bitmap.cpp"
#include <hwy/foreach_target.h>

#include "solver/dense/bitmap-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace chomp::HWY_NAMESPACE {

void run_copy(Word* out, const Word* in, std::size_t from, std::size_t count) {
  copy_bits(out, BitView(in, from), count);
}

void run_merge(Word* out, const Word* in, std::size_t from, std::size_t count) {
  if (from % 64 != 0) return unite_bits(out, out, BitView(in, from), count);
  for (std::size_t i = 0; 64 * i < count; i += kLanes) {
    hn::StoreU(hn::Or(hn::LoadU(Tag(), out + i), hn::LoadU(Tag(), in + from / 64 + i)), Tag(),
               out + i);
  }
}

std::size_t run_live_length(const Word* in, std::size_t count) {
  return live_length(WordView{in}, count);
}

int run_claim_least(Word* first, Word* second, Word* third) {
  const auto either = [&](std::size_t i) {
    return hn::Or(hn::Or(hn::Load(Tag(), first + i), hn::Load(Tag(), second + i)),
                  hn::Load(Tag(), third + i));
  };
  std::size_t i = 0;
  while (hn::AllTrue(Tag(), hn::Eq(either(i), hn::Set(Tag(), ~Word{0})))) i += kLanes;
  i += hn::FindFirstTrue(Tag(), hn::Ne(either(i), hn::Set(Tag(), ~Word{0})));
  const std::size_t least = 64 * i + std::countr_one(first[i] | second[i] | third[i]);
  for (Word* const set : {first, second, third}) set_bit(set, least);
  return static_cast<int>(least);
}

void run_widen(Word* bitmap, std::size_t length, const Ranker& ranker, int k, int w) {
  widen(bitmap, length, ranker, k, w);
}

void run_set_each(Word* out, const Offset* begin, std::size_t count, std::ptrdiff_t shift) {
  set_each(out, begin, begin + count, shift);
}

}  // namespace chomp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chomp {

Bitmap::Bitmap(std::size_t bits) {
  constexpr std::size_t kLine = 64;
  const std::size_t bytes = words_for(bits) * sizeof(Word);
  std::size_t room = bytes + kLine;
  words_ = std::make_unique_for_overwrite<Word[]>(room / sizeof(Word));
  void* start = words_.get();
  aligned_ = static_cast<Word*>(std::align(kLine, bytes, start, room));
}

HWY_EXPORT(run_copy);
HWY_EXPORT(run_merge);
HWY_EXPORT(run_live_length);
HWY_EXPORT(run_claim_least);
HWY_EXPORT(run_widen);
HWY_EXPORT(run_set_each);

void bits::clear(Word* out, std::size_t count) {
  std::fill_n(out, (count + 63) / 64, 0);
}

void bits::copy(Word* out, const Word* in, std::size_t from, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(run_copy)(out, in, from, count);
}

void bits::merge(Word* out, const Word* in, std::size_t from, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(run_merge)(out, in, from, count);
}

std::size_t bits::live_length(const Word* in, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(run_live_length)(in, count);
}

int bits::claim_least(Word* first, Word* second, Word* third) {
  return HWY_DYNAMIC_DISPATCH(run_claim_least)(first, second, third);
}

void bits::widen(Word* bitmap, std::size_t length, const Ranker& ranker, int k, int w) {
  HWY_DYNAMIC_DISPATCH(run_widen)(bitmap, length, ranker, k, w);
}

void bits::set_each(Word* out, std::span<const Offset> offsets, std::ptrdiff_t shift) {
  HWY_DYNAMIC_DISPATCH(run_set_each)(out, offsets.data(), offsets.size(), shift);
}

}  // namespace chomp
#endif
