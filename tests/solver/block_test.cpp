#include "solver/table/block.hpp"
#include "chomp/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

void require_round_trip(Random& random) {
  const Rank first = random.bits() >> 2U;
  const Span span{first, first + 1 + random.bits() % (0xffffffffU >> random.between(0, 31))};
  const std::vector<Offset> offsets =
      random.offsets(span.size(), 1 + (span.size() >> random.between(0, 13)));
  std::vector<Offset> decoded;
  Rank end = first;
  for (const EncodedBlock& encoded : encode_blocks(span, first, offsets)) {
    const Block block = decode_block(end, encoded.bytes);
    REQUIRE(block.span == encoded.span);
    REQUIRE(block.tally() == encoded.tally);
    const std::string old = golomb_block(block.span.size(), block.offsets, random.between(0, 20));
    REQUIRE(decode_block(end, old).offsets == block.offsets);
    for (const Offset offset : block.offsets) decoded.push_back(end - first + offset);
    end = block.span.end;
  }
  REQUIRE(end == span.end);
  REQUIRE(decoded == offsets);
}

}  // namespace

TEST_CASE("blocks tile their span and give back what was encoded") {
  for_each_simd_target([] {
    Random random(5);
    for (int trial = 0; trial < 100; ++trial) require_round_trip(random);
  });
}

TEST_CASE("the bytes of a block are those that docs/store.md describes") {
  const std::vector<Offset> offsets{1, 4, 5, 15};
  // Gaps 1, 2, 0 and 9 at order 1: codes 11, 100, 10 and 1011 in binary.
  const std::string golomb("\x01\x01\x04\x00\x14\x00\x00\x00\x01\x00\x4d\x31", 12);
  // High parts 0, 2, 2 and 7, so ones at 0, 3, 4 and 10. Low bits 1, 0, 1 and 1.
  const std::string elias_fano("\x02\x01\x04\x00\x14\x00\x00\x00\x02\x00\x19\x04\x0d", 13);
  for (const std::string& bytes : {golomb, elias_fano}) {
    CHECK(decode_block(100, bytes).offsets == offsets);
    CHECK(decode_block(100, bytes).span == Span{100, 120});
  }
  CHECK(golomb_block(20, offsets, 1) == golomb);
  CHECK(encode_blocks({100, 120}, 100, offsets).at(0).bytes == elias_fano);
  // Now the two with the high part 2 are both 5.
  CHECK_THROWS_WITH(decode_block(100, elias_fano.substr(0, 12) + '\x0f'), mentions("out of order"));
}

TEST_CASE("the widest gap and the empty block survive") {
  const Span span{0, 0xffffffffU};
  for (const auto& offsets : {std::vector<Offset>{}, {0xfffffffeU}, {0, 0xfffffffeU}}) {
    CHECK(decode_block(0, encode_blocks(span, 0, offsets).at(0).bytes).offsets == offsets);
  }
}

TEST_CASE("a cut block keeps just its part") {
  const EncodedBlock whole =
      encode_blocks({10, 50}, 10, std::vector<Offset>{0, 9, 10, 29, 30}).at(0);
  const Block part = decode_block(20, cut_block(whole, {20, 40}).bytes);
  CHECK(part.span == Span{20, 40});
  CHECK(part.offsets == std::vector<Offset>{0, 19});
}

TEST_CASE("a block of the wrong length, codec or span is refused") {
  const std::vector<Offset> offsets{3, 80, 899};
  const std::string bytes = GENERATE(false, true) ? golomb_block(900, offsets, 6)
                                                  : encode_blocks({0, 900}, 0, offsets).at(0).bytes;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK_THROWS_AS(decode_block(0, bytes.substr(0, size)), StoreError);
  }
  CHECK_THROWS_AS(decode_block(0, bytes + '\0'), StoreError);
  CHECK_THROWS_WITH(decode_block(0, '\x03' + bytes.substr(1)), mentions("codec"));
  std::string shorter = bytes;
  --shorter[4];
  CHECK_THROWS_WITH(decode_block(0, shorter), mentions("past its span"));
}

TEST_CASE("the digest's hash is SplitMix64") {
  CHECK(hash_rank(0) == 0xe220a8397b1dcdafU);
  CHECK(hash_rank(1234567) == 6457827717110365317U);
}
