#include "solver/table/block.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/endian/buffers.hpp>
#include <cstring>
#include <limits>

#include "chomp/error.hpp"
#include "solver/table/golomb.hpp"

namespace chomp {
namespace {

namespace endian = boost::endian;

constexpr std::uint8_t kGolombCodec = 1;
constexpr unsigned kMaxOrder = 31;

struct Header {
  endian::little_uint8_buf_t codec;
  endian::little_uint8_buf_t order;
  endian::little_uint16_buf_t count;
  endian::little_uint32_buf_t ranks;
  endian::little_uint16_buf_t unary_bytes;
};
static_assert(sizeof(Header) == 10);

EncodedBlock encode_block(Span span, Rank origin, std::span<const Offset> offsets) {
  const unsigned order = golomb::choose_order(offsets);
  golomb::Streams streams;
  golomb::encode(offsets, static_cast<Offset>(span.first - origin), order, streams);

  Header header{};
  header.codec = kGolombCodec;
  header.order = static_cast<std::uint8_t>(order);
  header.count = static_cast<std::uint16_t>(offsets.size());
  header.ranks = static_cast<std::uint32_t>(span.size());
  header.unary_bytes = static_cast<std::uint16_t>(streams.unary_bytes);
  std::string bytes(sizeof header + streams.unary_bytes + streams.binary_bytes, '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  std::memcpy(bytes.data() + sizeof header, streams.unary, streams.unary_bytes);
  std::memcpy(bytes.data() + sizeof header + streams.unary_bytes, streams.binary,
              streams.binary_bytes);
  return {span, golomb::tally(origin, offsets), std::move(bytes)};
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
  if (header.codec.value() != kGolombCodec) reject(first, "has an unknown codec");
  if (header.order.value() > kMaxOrder || header.count.value() > kMaxBlockCount || ranks == 0 ||
      header.unary_bytes.value() > stream_bytes || stream_bytes > 2 * golomb::kMaxStreamBytes ||
      first > std::numeric_limits<Rank>::max() - ranks) {
    reject(first, "has an impossible header");
  }
  return header;
}

}  // namespace

Tally Block::tally() const {
  return golomb::tally(span.first, offsets);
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

void decode_block(Rank first, std::string_view bytes, Block& block) {
  const Header header = read_header(first, bytes);
  bytes.remove_prefix(sizeof header);
  const unsigned order = header.order.value();
  const std::size_t count = header.count.value();
  const Rank ranks = header.ranks.value();
  const std::size_t unary_bytes = header.unary_bytes.value();

  std::array<unsigned char, 2 * golomb::kMaxStreamBytes + golomb::kSlack> streams;
  std::memcpy(streams.data(), bytes.data(), bytes.size());
  std::memset(&streams[bytes.size()], 0, golomb::kSlack);
  std::array<Offset, kMaxBlockCount + 64> ones;
  if (golomb::find_ones({streams.data(), unary_bytes}, count, ones.data()) != count) {
    reject(first, "has the wrong count");
  }
  const std::size_t unary_bits = count == 0 ? 0 : ones[count - 1] + 1;
  const std::size_t binary_bits = unary_bits - count + count * order;
  if ((unary_bits + 7) / 8 != unary_bytes || unary_bytes + (binary_bits + 7) / 8 != bytes.size()) {
    reject(first, "has the wrong length");
  }

  block.span = {first, first + ranks};
  block.offsets.resize(count);
  const Rank end =
      golomb::decode({ones.data(), count}, &streams[unary_bytes], order, block.offsets.data());
  if (end > ranks) reject(first, "runs past its span");
}

Block decode_block(Rank first, std::string_view bytes) {
  Block block;
  decode_block(first, bytes, block);
  return block;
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
