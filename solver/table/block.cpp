#include "solver/table/block.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/endian/buffers.hpp>
#include <cstring>
#include <limits>

#include "chomp/error.hpp"

namespace chomp {
namespace {

namespace endian = boost::endian;

constexpr std::uint8_t kGolombCodec = 1;
constexpr std::uint8_t kEliasFanoCodec = 2;
constexpr unsigned kMaxOrder = 31;
/// Of both streams. A Golomb code has at most 33 bits in each, and an Elias-Fano code has fewer.
constexpr std::size_t kMaxStreamBytes = 2 * kMaxBlockCount * 33 / 8;

struct Header {
  endian::little_uint8_buf_t codec;
  endian::little_uint8_buf_t order;  // Or the number of low bits.
  endian::little_uint16_buf_t count;
  endian::little_uint32_buf_t ranks;
  endian::little_uint16_buf_t unary_bytes;

  [[nodiscard]] std::size_t elias_fano_bytes() const {
    return sizeof *this + unary_bytes.value() + (count.value() * order.value() + 7) / 8;
  }
};
static_assert(sizeof(Header) == 10);

EncodedBlock encode_block(Span span, Rank origin, std::span<const Offset> offsets) {
  const auto start = static_cast<Offset>(span.first - origin);
  const Offset last = offsets.empty() ? 0 : offsets.back() - start;
  // One more low bit costs a bit for each offset, and saves half of the unary stream's zeros.
  unsigned low_bits = 0;
  while (low_bits < codec::kMaxLowBits && last >> low_bits > 2 * offsets.size()) ++low_bits;

  Header header{};
  header.codec = kEliasFanoCodec;
  header.order = static_cast<std::uint8_t>(low_bits);
  header.count = static_cast<std::uint16_t>(offsets.size());
  header.ranks = static_cast<std::uint32_t>(span.size());
  header.unary_bytes = static_cast<std::uint16_t>((offsets.size() + (last >> low_bits) + 7) / 8);
  std::string bytes(header.elias_fano_bytes() + codec::kSlack, '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  auto* const unary = reinterpret_cast<std::uint8_t*>(bytes.data()) + sizeof header;
  codec::encode(offsets, start, low_bits, unary, unary + header.unary_bytes.value());
  bytes.resize(header.elias_fano_bytes());
  return {span, codec::tally(origin, offsets), std::move(bytes)};
}

[[noreturn]] void reject(Rank first, std::string_view cause) {
  throw StoreError(fmt::format("the store is damaged: the block at rank {} {}", first, cause));
}

Header read_header(Rank first, std::string_view bytes) {
  Header header{};
  if (bytes.size() < sizeof header) reject(first, "is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  const std::size_t stream_bytes = bytes.size() - sizeof header;
  const Rank ranks = header.ranks.value();
  const bool is_golomb = header.codec.value() == kGolombCodec;
  if (!is_golomb && !is_elias_fano(bytes)) reject(first, "has an unknown codec");
  if (header.order.value() > (is_golomb ? kMaxOrder : codec::kMaxLowBits) ||
      header.count.value() > kMaxBlockCount || ranks == 0 ||
      header.unary_bytes.value() > stream_bytes || stream_bytes > kMaxStreamBytes ||
      first > std::numeric_limits<Rank>::max() - ranks) {
    reject(first, "has an impossible header");
  }
  if (!is_golomb && header.elias_fano_bytes() != bytes.size()) {
    reject(first, "has the wrong length");
  }
  return header;
}

}  // namespace

Tally Block::tally() const {
  return codec::tally(span.first, offsets);
}

std::vector<EncodedBlock> encode_blocks(Span span, Rank origin, std::span<const Offset> offsets) {
  std::vector<EncodedBlock> blocks;
  while (offsets.size() > kMaxBlockCount) {
    const Rank cut = origin + offsets[kMaxBlockCount];
    blocks.push_back(encode_block({span.first, cut}, origin, offsets.first(kMaxBlockCount)));
    span.first = cut;
    offsets = offsets.subspan(kMaxBlockCount);
  }
  blocks.push_back(encode_block(span, origin, offsets));
  return blocks;
}

Span span_of_block(Rank first, std::string_view bytes) {
  return {first, first + read_header(first, bytes).ranks.value()};
}

Block decode_block(Rank first, std::string_view bytes) {
  const Header header = read_header(first, bytes);
  std::array<std::uint8_t, kMaxStreamBytes + codec::kSlack> padded;
  const std::size_t size = bytes.size() - sizeof header;
  std::memcpy(padded.data(), bytes.data() + sizeof header, size);
  std::memset(&padded[size], 0, codec::kSlack);
  const codec::Streams streams{padded.data(), header.unary_bytes.value(), header.count.value(),
                               header.order.value()};
  const auto [unary, unary_bytes, count, order] = streams;

  std::array<Offset, kMaxBlockCount + codec::kSpareOffsets> offsets;
  if (codec::find_ones({unary, unary_bytes}, offsets.data()) != count) {
    reject(first, "has the wrong count");
  }
  const Rank unary_bits = count == 0 ? 0 : offsets[count - 1] + 1;
  const Rank zeros = unary_bits - count;
  const Rank binary_bits = count * order + (is_elias_fano(bytes) ? 0 : zeros);
  if ((unary_bits + 7) / 8 != unary_bytes || unary_bytes + (binary_bits + 7) / 8 != size) {
    reject(first, "has the wrong length");
  }

  Rank end = 0;
  if (!is_elias_fano(bytes)) {
    end = codec::decode_golomb({offsets.data(), count}, unary + unary_bytes, order);
  } else if (count > 0) {
    if (!codec::decode(streams, offsets.data())) reject(first, "is out of order");
    end = 1 + std::max<Rank>(offsets[count - 1], zeros << order);
  }
  if (end > header.ranks.value()) reject(first, "runs past its span");
  return {{first, first + header.ranks.value()}, {offsets.begin(), offsets.begin() + count}};
}

bool is_elias_fano(std::string_view bytes) {
  return bytes.starts_with(kEliasFanoCodec);
}

CodedBlock take_block(std::string_view& bytes) {
  Header header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  const auto* const unary = reinterpret_cast<const std::uint8_t*>(bytes.data()) + sizeof header;
  bytes.remove_prefix(header.elias_fano_bytes());
  return {header.ranks.value(),
          {unary, header.unary_bytes.value(), header.count.value(), header.order.value()}};
}

EncodedBlock cut_block(const EncodedBlock& block, Span span) {
  const Rank origin = block.span.first;
  const Span part{std::max(span.first, origin), std::min(span.end, block.span.end)};
  if (part == block.span) return block;
  const std::vector<Offset> offsets = decode_block(origin, block.bytes).offsets;
  return encode_block(part, origin,
                      {std::lower_bound(offsets.begin(), offsets.end(), part.first - origin),
                       std::lower_bound(offsets.begin(), offsets.end(), part.end - origin)});
}

}  // namespace chomp
