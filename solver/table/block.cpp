#include "solver/table/block.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <boost/endian/buffers.hpp>
#include <boost/endian/conversion.hpp>
#include <cstring>
#include <limits>

#include "chomp/error.hpp"

namespace chomp {
namespace {

namespace endian = boost::endian;

constexpr std::uint8_t kGolombCodec = 1;
constexpr unsigned kMaxOrder = 31;
// A gap is below 2^32, so each of its two parts has at most 33 bits. Streams are read and written
// eight bytes at a time, hence the slack.
constexpr std::size_t kMaxStreamBytes = kMaxBlockCount * 33 / 8;
constexpr std::size_t kSlack = 16;

struct Header {
  endian::little_uint8_buf_t codec;
  endian::little_uint8_buf_t order;
  endian::little_uint16_buf_t count;
  endian::little_uint32_buf_t ranks;
  endian::little_uint16_buf_t unary_bytes;
};
static_assert(sizeof(Header) == 10);

/// Appends bit fields to a buffer, lowest bit first.
class BitWriter {
 public:
  explicit BitWriter(unsigned char* out) : begin_(out), out_(out) {}

  void put(std::uint64_t value, unsigned width) {
    pending_ |= value << used_;
    used_ += width;
    endian::store_little_u64(out_, pending_);
    out_ += used_ / 8;
    pending_ >>= used_ & ~7U;
    used_ %= 8;
  }
  [[nodiscard]] std::size_t bytes() const { return out_ - begin_ + (used_ > 0 ? 1 : 0); }

 private:
  unsigned char* begin_;
  unsigned char* out_;
  std::uint64_t pending_ = 0;
  unsigned used_ = 0;
};

/// For 1 <= value < 2^53. It reads a double's exponent, because baseline x86-64 has only a slow
/// instruction for counting leading zeros.
unsigned floor_log2(std::uint64_t value) {
  const auto real = static_cast<double>(static_cast<std::int64_t>(value));
  return static_cast<unsigned>(std::bit_cast<std::uint64_t>(real) >> 52U) - 1023;
}

/// The best order is just under the mean length of the gaps, which a sample gives well enough.
unsigned choose_order(std::span<const Offset> offsets) {
  const std::size_t step = 1 + offsets.size() / 256;
  unsigned sum = 0;
  unsigned samples = 0;
  for (std::size_t i = 1; i < offsets.size(); i += step, ++samples) {
    sum += floor_log2(offsets[i] - offsets[i - 1]);
  }
  return samples == 0 ? 0 : sum / samples;
}

EncodedBlock encode_block(Span span, Rank origin, std::span<const Offset> offsets) {
  const unsigned order = choose_order(offsets);
  std::array<unsigned char, kMaxStreamBytes + kSlack> unary_buffer;
  std::array<unsigned char, kMaxStreamBytes + kSlack> binary_buffer;
  BitWriter unary(unary_buffer.data());
  BitWriter binary(binary_buffer.data());
  Tally tally;
  Rank next = span.first;
  for (const Offset offset : offsets) {
    const Rank rank = origin + offset;
    const std::uint64_t code = rank - next + (std::uint64_t{1} << order);
    const unsigned width = floor_log2(code);
    unary.put(std::uint64_t{1} << (width - order), width - order + 1);
    binary.put(code ^ (std::uint64_t{1} << width), width);
    tally.add(rank);
    next = rank + 1;
  }

  Header header{};
  header.codec = kGolombCodec;
  header.order = static_cast<std::uint8_t>(order);
  header.count = static_cast<std::uint16_t>(offsets.size());
  header.ranks = static_cast<std::uint32_t>(span.size());
  header.unary_bytes = static_cast<std::uint16_t>(unary.bytes());
  std::string bytes(sizeof header + unary.bytes() + binary.bytes(), '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  std::memcpy(bytes.data() + sizeof header, unary_buffer.data(), unary.bytes());
  std::memcpy(bytes.data() + sizeof header + unary.bytes(), binary_buffer.data(), binary.bytes());
  return {span, tally, std::move(bytes)};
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
      header.unary_bytes.value() > stream_bytes || stream_bytes > 2 * kMaxStreamBytes ||
      first > std::numeric_limits<Rank>::max() - ranks) {
    reject(first, "has an impossible header");
  }
  return header;
}

/// Writes the index of each one in `stream` to `ones`, which has room for 64 past `limit`.
/// Returns their number, or some number above `limit`.
std::size_t find_ones(std::span<const unsigned char> stream, std::size_t limit, Offset* ones) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < stream.size() && count <= limit; at += 8) {
    std::uint64_t word = endian::load_little_u64(&stream[at]);
    if (stream.size() - at < 8) word &= (std::uint64_t{1} << 8 * (stream.size() - at)) - 1;
    for (; word != 0; word &= word - 1) {
      ones[count++] = static_cast<Offset>(8 * at + std::countr_zero(word));
    }
  }
  return count;
}

}  // namespace

Tally Block::tally() const {
  Tally sum;
  for (const Offset offset : offsets) sum.add(span.first + offset);
  return sum;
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
  bytes.remove_prefix(sizeof header);
  const unsigned order = header.order.value();
  const std::size_t count = header.count.value();
  const Rank ranks = header.ranks.value();
  const std::size_t unary_bytes = header.unary_bytes.value();

  std::array<unsigned char, 2 * kMaxStreamBytes + kSlack> streams;
  std::memcpy(streams.data(), bytes.data(), bytes.size());
  std::memset(&streams[bytes.size()], 0, kSlack);
  std::array<Offset, kMaxBlockCount + 64> ones;
  if (find_ones({streams.data(), unary_bytes}, count, ones.data()) != count) {
    reject(first, "has the wrong count");
  }
  const std::size_t unary_bits = count == 0 ? 0 : ones[count - 1] + 1;
  const std::size_t binary_bits = unary_bits - count + count * order;
  if ((unary_bits + 7) / 8 != unary_bytes || unary_bytes + (binary_bits + 7) / 8 != bytes.size()) {
    reject(first, "has the wrong length");
  }

  Block block{{first, first + ranks}, std::vector<Offset>(count)};
  std::size_t bit = 8 * unary_bytes;
  Offset unary_start = 0;
  Rank next = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned width = order + ones[i] - unary_start;
    if (width > 32) reject(first, "has an impossible gap");
    const std::uint64_t top = std::uint64_t{1} << width;
    const std::uint64_t low = (endian::load_little_u64(&streams[bit / 8]) >> bit % 8) & (top - 1);
    next += top + low - (std::uint64_t{1} << order);
    block.offsets[i] = static_cast<Offset>(next++);
    unary_start = ones[i] + 1;
    bit += width;
  }
  if (next > ranks) reject(first, "runs past its span");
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
