// Highway compiles these loops for each instruction set. Those in plain C++ are cut so that the
// compiler can turn most of them into vector code.
#include "solver/table/codec.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/table/codec.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chomp::codec::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Bits = std::uint64_t;
using boost::endian::load_little_u64;
using boost::endian::store_little_u64;

/// Sets the bits with the rising indices `ones`. Each is first a byte, so that no store waits for
/// another. It may write zeros up to the end of a word.
HWY_INLINE void write_ones(std::span<const Offset> ones, std::uint8_t* stream) {
  constexpr Offset kWindow = 8192;
  const hn::CappedTag<std::uint8_t, 64> tag;
  HWY_ALIGN std::uint8_t flags[kWindow];
  for (Offset first = 0; !ones.empty(); first += kWindow) {
    const Offset size = std::min(kWindow, (ones.back() - first) / 64 * 64 + 64);
    const std::size_t count = std::ranges::lower_bound(ones, first + kWindow) - ones.begin();
    std::fill_n(flags, size, 0);
#pragma GCC unroll 8
    for (const std::size_t one : ones.first(count)) flags[one - first] = 0xff;
    for (std::size_t at = 0; at < size; at += 64) {
      Bits word = 0;
      for (std::size_t i = 0; i < 64; i += hn::Lanes(tag)) {
        std::uint8_t part[8] = {};
        hn::StoreMaskBits(tag, hn::MaskFromVec(hn::Load(tag, flags + at + i)), part);
        word |= load_little_u64(part) << i;
      }
      store_little_u64(stream + (first + at) / 8, word);
    }
    ones = ones.subspan(count);
  }
}

void run_encode(const Offset* offsets, std::size_t count, Offset start, unsigned low_bits,
                std::uint8_t* unary, std::uint8_t* binary) {
  std::array<Offset, kMaxBlockCount> ones;
  std::array<std::uint16_t, kMaxBlockCount + 8> lows;
  for (std::size_t i = 0; i < count; ++i) {
    ones[i] = ((offsets[i] - start) >> low_bits) + static_cast<Offset>(i);
    lows[i] = static_cast<std::uint16_t>((offsets[i] - start) & ((1U << low_bits) - 1));
  }
  std::fill_n(&lows[count], 8, 0);
  write_ones({ones.data(), count}, unary);

  // The fields are joined in twos, fours and eights, and eight are a whole number of bytes.
  constexpr Bits kEvenFields = 0x0000ffff0000ffff;
  const std::size_t eights = low_bits == 0 ? 0 : (count + 7) / 8;
  std::array<Bits, kMaxBlockCount / 4> fours;
  std::memcpy(fours.data(), lows.data(), 16 * eights);
  for (Bits& four : std::span(fours).first(2 * eights)) {
    four = (four & kEvenFields) | (four >> 16U & kEvenFields) << Bits{low_bits};
    four = (four & 0xffffffff) | four >> 32U << Bits{2 * low_bits};
  }
  for (std::size_t i = 0; i < 2 * eights; i += 2, binary += low_bits) {
    store_little_u64(binary, fours[i] | fours[i + 1] << 1U << (4 * low_bits - 1));
    store_little_u64(binary + 8, fours[i + 1] >> (64 - 4 * low_bits));
  }
}

#if HWY_TARGET <= HWY_AVX3

/// Writes `first` plus the index of each one, and up to 64 more numbers. Returns the end.
HWY_INLINE Offset* ones_of_word(Bits word, Offset first, Offset* out) {
  const hn::Full512<Offset> tag;
#pragma GCC unroll 4
  for (Offset bit = 0; bit < 64; bit += 16) {
    const auto mask = static_cast<std::uint16_t>(word >> bit);
    std::uint8_t lanes[8];
    store_little_u64(lanes, mask);
    const auto places = hn::Add(hn::Set(tag, first), hn::Iota(tag, bit));
    hn::StoreU(hn::Compress(places, hn::LoadMaskBits(tag, lanes)), tag, out);
    out += std::popcount(mask);
  }
  return out;
}

#else

HWY_INLINE Offset* ones_of_word(Bits word, Offset first, Offset* out) {
  static constexpr auto kPlaces = [] {
    std::array<std::array<Offset, 8>, 256> places{};
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (Offset bit = 0, count = 0; bit < 8; ++bit) {
        if ((byte >> bit) % 2 == 1) places[byte][count++] = bit;
      }
    }
    return places;
  }();
  const hn::CappedTag<Offset, 8> tag;
#pragma GCC unroll 8
  for (Offset bit = 0; bit < 64; bit += 8) {
    const auto byte = static_cast<std::uint8_t>(word >> bit);
    const auto origin = hn::Add(hn::Set(tag, first), hn::Set(tag, bit));
    for (std::size_t i = 0; i < 8; i += hn::Lanes(tag)) {
      hn::StoreU(hn::Add(origin, hn::LoadU(tag, &kPlaces[byte][i])), tag, out + i);
    }
    out += std::popcount(byte);
  }
  return out;
}

#endif

#if HWY_TARGET <= HWY_AVX2

using Tag = hn::ScalableTag<Offset>;

/// Reads the fields of the binary stream, a vector at a time.
class Lows {
 public:
  HWY_INLINE Lows(const Streams& streams, std::size_t index)
      : bytes_(streams.unary + streams.unary_bytes + index * streams.low_bits / 8),
        step_(streams.low_bits),
        mask_(hn::Set(Tag(), (1U << step_) - 1)) {
    const auto eighths = hn::And(hn::Iota(Tag(), 0), hn::Set(Tag(), 7));
    const auto bits =
        hn::Add(hn::Mul(eighths, hn::Set(Tag(), step_)), hn::Set(Tag(), index * step_ % 8));
    const auto first_bytes = hn::Mul(hn::ShiftRight<3>(bits), hn::Set(Tag(), 0x01010101));
    order_ = hn::Add(first_bytes, hn::Set(Tag(), 0x03020100));
    shifts_ = hn::And(bits, hn::Set(Tag(), 7));
  }

  HWY_INLINE hn::Vec<Tag> next() {
#if HWY_TARGET <= HWY_AVX3
    const auto first = next_eight();
    const auto bytes = hn::Combine(hn::Full512<std::uint8_t>(), next_eight(), first);
#else
    const auto bytes = next_eight();
#endif
    return hn::And(hn::Shr(hn::TableLookupBytes(bytes, order_), shifts_), mask_);
  }

 private:
  HWY_INLINE hn::Vec256<std::uint8_t> next_eight() {
    return hn::LoadDup128(hn::Full256<std::uint8_t>(), std::exchange(bytes_, bytes_ + step_));
  }

  const std::uint8_t* bytes_;
  unsigned step_;
  hn::Vec<Tag> mask_, order_, shifts_;
};

#else

// Not one lane: Highway 1.0 shifts that by a wrong count on SSE4.
using Tag = hn::CappedTag<Offset, 4>;

class Lows {
 public:
  HWY_INLINE Lows(const Streams& streams, std::size_t index)
      : bytes_(streams.unary + streams.unary_bytes), step_(streams.low_bits), bit_(index * step_) {}

  HWY_INLINE hn::Vec<Tag> next() {
    HWY_ALIGN Offset fields[hn::MaxLanes(Tag())];
    for (Offset& field : fields) {
      field = static_cast<Offset>(load_little_u64(bytes_ + bit_ / 8) >> bit_ % 8);
      bit_ += step_;
    }
    return hn::And(hn::Load(Tag(), fields), hn::Set(Tag(), (1U << step_) - 1));
  }

 private:
  const std::uint8_t* bytes_;
  unsigned step_;
  std::size_t bit_;
};

#endif

/// Calls use(i, offsets) for each vector of `count` offsets from `index` on, whose `ones` these
/// are.
template <typename Use>
HWY_INLINE void unpack(const Streams& streams, std::size_t index, const Offset* ones,
                       std::size_t count, const Use& use) {
  Lows lows(streams, index);
  const auto low_bits = hn::Set(Tag(), streams.low_bits);
  auto indices = hn::Add(hn::Iota(Tag(), 0), hn::Set(Tag(), index));
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    const auto highs = hn::Sub(hn::LoadU(Tag(), ones + i), indices);
    use(i, hn::Or(hn::Shl(highs, low_bits), lows.next()));
    indices = hn::Add(indices, hn::Set(Tag(), hn::Lanes(Tag())));
  }
}

std::size_t run_find_ones(const std::uint8_t* stream, std::size_t bytes, Offset* ones) {
  Offset* end = ones;
  for (std::size_t at = 0; at < bytes && end <= ones + kMaxBlockCount; at += 8) {
    const Bits mask = ~Bits{0} >> (64 - 8 * std::min<std::size_t>(8, bytes - at));
    end = ones_of_word(load_little_u64(stream + at) & mask, 8 * at, end);
  }
  return end - ones;
}

bool run_decode(const Streams& streams, Offset* ones) {
  unpack(streams, 0, ones, streams.count, [ones](std::size_t i, hn::Vec<Tag> offsets) HWY_ATTR {
    hn::StoreU(offsets, Tag(), ones + i);
  });
  Offset falls = 0;
  for (std::size_t i = 1; i < streams.count; ++i) falls |= ones[i] <= ones[i - 1] ? 1 : 0;
  return falls == 0;
}

Rank run_decode_golomb(Offset* ones, std::size_t count, const std::uint8_t* binary,
                       unsigned order) {
  if (count == 0) return 0;
  Offset longest = ones[0] + 1;
  for (std::size_t i = 1; i < count; ++i) longest = std::max(longest, ones[i] - ones[i - 1]);
  if (longest - 1 + order > 32) return ~Rank{0};

  const Bits least = (Bits{1} << order) - 1;
  Bits bit = 0;
  Bits last = ~Bits{0};
  Bits start = Bits{0} - order;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    const Bits width = ones[i] - start;
    const Bits field = load_little_u64(binary + bit / 8) >> bit % 8;
    last += ((field & ((Bits{1} << width) - 1)) | Bits{1} << width) - least;
    start = Bits{ones[i]} + 1 - order;
    ones[i] = static_cast<Offset>(last);
    bit += width;
  }
  return last + 1;
}

Place run_advance(const Streams& streams, Place at, Rank limit) {
  const Rank highs = limit >> streams.low_bits;
  for (const std::size_t words = streams.words(); at.word < words;) {
    const std::size_t ones = std::popcount(load_little_u64(streams.unary + 8 * at.word));
    const Place next{at.word + 1, std::min(at.index + ones, streams.count)};
    if (64 * next.word - next.index >= highs) break;
    at = next;
  }
  return at;
}

void run_mark(const Streams& streams, Place from, std::size_t end_word, Offset shift, Offset end,
              std::uint8_t* out) {
  HWY_ALIGN Offset marks[kMaxBlockCount + kSpareOffsets];
  const std::size_t most = streams.count - from.index;
  Offset* ones_end = marks;
  for (std::size_t word = from.word; word < end_word && ones_end < marks + most; ++word) {
    ones_end = ones_of_word(load_little_u64(streams.unary + 8 * word), 64 * word, ones_end);
  }
  const std::size_t count = std::min<std::size_t>(ones_end - marks, most);
  // A mark is the index of a byte, and then that byte with one bit set. Neighbours in one word
  // would each wait for the other's store.
  unpack(streams, from.index, marks, count, [&](std::size_t i, hn::Vec<Tag> offsets) HWY_ATTR {
    const auto places = hn::Min(hn::Add(offsets, hn::Set(Tag(), shift)), hn::Set(Tag(), end));
    const auto bits = hn::Shl(hn::Set(Tag(), 1), hn::And(places, hn::Set(Tag(), 7)));
    const auto bytes = hn::AndNot(hn::Set(Tag(), 0xff), hn::ShiftLeft<5>(places));
    hn::Store(hn::Or(bytes, bits), Tag(), marks + i);
  });
#pragma GCC unroll 8
  for (const Offset mark : std::span(marks, count)) out[mark >> 8U] |= mark;
}

Tally run_tally(Rank origin, const Offset* offsets, std::size_t count) {
  Bits digest = 0;
  for (std::size_t i = 0; i < count; ++i) digest += hash_rank(origin + offsets[i]);
  return {count, digest};
}

}  // namespace chomp::codec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chomp::codec {

HWY_EXPORT(run_encode);
HWY_EXPORT(run_find_ones);
HWY_EXPORT(run_decode);
HWY_EXPORT(run_decode_golomb);
HWY_EXPORT(run_advance);
HWY_EXPORT(run_mark);
HWY_EXPORT(run_tally);

void encode(std::span<const Offset> offsets, Offset start, unsigned low_bits, std::uint8_t* unary,
            std::uint8_t* binary) {
  HWY_DYNAMIC_DISPATCH(run_encode)(offsets.data(), offsets.size(), start, low_bits, unary, binary);
}

std::size_t find_ones(std::span<const std::uint8_t> stream, Offset* ones) {
  return HWY_DYNAMIC_DISPATCH(run_find_ones)(stream.data(), stream.size(), ones);
}

bool decode(const Streams& streams, Offset* ones) {
  return HWY_DYNAMIC_DISPATCH(run_decode)(streams, ones);
}

Rank decode_golomb(std::span<Offset> ones, const std::uint8_t* binary, unsigned order) {
  return HWY_DYNAMIC_DISPATCH(run_decode_golomb)(ones.data(), ones.size(), binary, order);
}

Place advance(const Streams& streams, Place from, Rank limit) {
  return HWY_DYNAMIC_DISPATCH(run_advance)(streams, from, limit);
}

void mark(const Streams& streams, Place from, std::size_t end_word, Offset shift, Offset end,
          std::uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(run_mark)(streams, from, end_word, shift, end, out);
}

Tally tally(Rank origin, std::span<const Offset> offsets) {
  return HWY_DYNAMIC_DISPATCH(run_tally)(origin, offsets.data(), offsets.size());
}

}  // namespace chomp::codec
#endif
