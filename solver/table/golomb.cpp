// The loops are plain C++. They are cut so that the compiler can turn most of them into vector
// code, and Highway compiles them for each instruction set.
#include "solver/table/golomb.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/table/golomb.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chomp::golomb::HWY_NAMESPACE {

using Bits = std::uint64_t;

/// Appends bit fields to a buffer, lowest bit first.
class BitWriter {
 public:
  static constexpr unsigned kWidestField = 56;

  explicit BitWriter(unsigned char* out) : begin_(out), out_(out) {}

  HWY_INLINE void put(Bits value, Bits width) {
    pending_ |= value << used_;
    used_ += width;
    boost::endian::store_little_u64(out_, pending_);
    out_ += used_ / 8;
    pending_ >>= used_ & ~Bits{7};
    used_ %= 8;
  }
  [[nodiscard]] std::size_t bytes() const { return out_ - begin_ + (used_ > 0 ? 1 : 0); }

 private:
  unsigned char* begin_;
  unsigned char* out_;
  Bits pending_ = 0;
  Bits used_ = 0;
};

/// For 1 <= value < 2^52. It reads a double's exponent, since few processors can count leading
/// zeros in a vector.
HWY_INLINE Bits floor_log2(Bits value) {
  constexpr double kUnit = 0x1p52;  // Its last bit is worth 1.
  const double real = std::bit_cast<double>(std::bit_cast<Bits>(kUnit) | value) - kUnit;
  return (std::bit_cast<Bits>(real) >> 52U) - 1023;
}

/// A sample is enough.
unsigned run_choose_order(const Offset* offsets, std::size_t count) {
  const std::size_t step = 1 + count / 128;
  Bits sum = 0;
  Bits samples = 0;
  for (std::size_t i = 1; i < count; i += step, ++samples) {
    sum += floor_log2(offsets[i] - offsets[i - 1]);
  }
  return samples == 0 ? 0 : static_cast<unsigned>(sum / samples);
}

void run_encode(const Offset* offsets, std::size_t count, Offset start, unsigned order,
                Streams& out) {
  constexpr std::size_t kGroup = 4;  // This many codes nearly always fit one field.
  constexpr std::size_t kBatch = 64 * kGroup;
  std::array<Bits, kBatch> widths;
  std::array<Bits, kBatch> rests;
  const auto split = [&](std::size_t i, Offset gap) {
    const Bits code = gap + (Bits{1} << order);
    widths[i] = floor_log2(code);
    rests[i] = code ^ (code >> widths[i] << widths[i]);
  };
  BitWriter unary(out.unary);
  BitWriter binary(out.binary);
  for (; count > 0; count -= std::min(count, kBatch)) {
    const std::size_t batch = std::min(count, kBatch);
    split(0, offsets[0] - start);
    for (std::size_t i = 1; i < batch; ++i) split(i, offsets[i] - offsets[i - 1] - 1);
    offsets += batch;
    start = offsets[-1] + 1;

    for (std::size_t i = 0; i < batch;) {
      for (; i + kGroup <= batch; i += kGroup) {
        Bits ones = 0;
        Bits rest = 0;
        Bits width = 0;
        for (std::size_t j = kGroup; j-- > 0;) {
          ones = (2 * ones + 1) << (widths[i + j] - order);
          rest = rest << widths[i + j] | rests[i + j];
          width += widths[i + j];
        }
        if (width + kGroup > BitWriter::kWidestField) break;
        unary.put(ones, width + kGroup - kGroup * order);
        binary.put(rest, width);
      }
      if (i == batch) break;
      unary.put(Bits{1} << (widths[i] - order), widths[i] - order + 1);
      binary.put(rests[i], widths[i]);
      ++i;
    }
  }
  out.unary_bytes = unary.bytes();
  out.binary_bytes = binary.bytes();
}

struct OnesOfByte {
  std::array<std::array<std::uint8_t, 8>, 256> places{};
  std::array<std::uint8_t, 256> counts{};

  constexpr OnesOfByte() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (std::uint8_t bit = 0; bit < 8; ++bit) {
        if ((byte >> bit) % 2 == 1) places[byte][counts[byte]++] = bit;
      }
    }
  }
};

std::size_t run_find_ones(const unsigned char* stream, std::size_t bytes, std::size_t limit,
                          Offset* ones) {
  namespace hn = hwy::HWY_NAMESPACE;
  static constexpr OnesOfByte kOnes;
  const hn::CappedTag<Offset, 8> tag;
  auto first = hn::Zero(tag);
  std::size_t count = 0;
  for (std::size_t at = 0; at < bytes && count <= limit; ++at) {
    const unsigned byte = stream[at];
    for (std::size_t i = 0; i < 8; i += hn::Lanes(tag)) {
      const auto places =
          hn::LoadU(hn::Rebind<std::uint8_t, decltype(tag)>(), &kOnes.places[byte][i]);
      hn::StoreU(hn::Add(first, hn::PromoteTo(tag, places)), tag, ones + count + i);
    }
    count += kOnes.counts[byte];
    first = hn::Add(first, hn::Set(tag, 8));
  }
  return count;
}

Rank run_decode(const Offset* ones, std::size_t count, const unsigned char* binary, unsigned order,
                Offset* out) {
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
    const Bits field = boost::endian::load_little_u64(binary + bit / 8) >> bit % 8;
    last += ((field & ((Bits{1} << width) - 1)) | Bits{1} << width) - least;
    out[i] = static_cast<Offset>(last);
    start = Bits{ones[i]} + 1 - order;
    bit += width;
  }
  return last + 1;
}

Tally run_tally(Rank origin, const Offset* offsets, std::size_t count) {
  Bits digest = 0;
  for (std::size_t i = 0; i < count; ++i) digest += hash_rank(origin + offsets[i]);
  return {count, digest};
}

}  // namespace chomp::golomb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chomp::golomb {

HWY_EXPORT(run_choose_order);
HWY_EXPORT(run_encode);
HWY_EXPORT(run_find_ones);
HWY_EXPORT(run_decode);
HWY_EXPORT(run_tally);

unsigned choose_order(std::span<const Offset> offsets) {
  return HWY_DYNAMIC_DISPATCH(run_choose_order)(offsets.data(), offsets.size());
}

void encode(std::span<const Offset> offsets, Offset start, unsigned order, Streams& out) {
  HWY_DYNAMIC_DISPATCH(run_encode)(offsets.data(), offsets.size(), start, order, out);
}

std::size_t find_ones(std::span<const unsigned char> stream, std::size_t limit, Offset* ones) {
  return HWY_DYNAMIC_DISPATCH(run_find_ones)(stream.data(), stream.size(), limit, ones);
}

Rank decode(std::span<const Offset> ones, const unsigned char* binary, unsigned order,
            Offset* out) {
  return HWY_DYNAMIC_DISPATCH(run_decode)(ones.data(), ones.size(), binary, order, out);
}

Tally tally(Rank origin, std::span<const Offset> offsets) {
  return HWY_DYNAMIC_DISPATCH(run_tally)(origin, offsets.data(), offsets.size());
}

}  // namespace chomp::golomb
#endif
