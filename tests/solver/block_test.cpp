#include "solver/table/block.hpp"
#include "chomp/error.hpp"
#include "solver/table/excerpt.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("blocks tile their span and give back what was encoded") {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Rank first = random.bits() >> 2U;
    const Span span{first, first + 1 + random.bits() % (0xffffffffU >> random.between(0, 31))};
    const Rank max_gap = 1 + (span.size() >> random.between(0, 13));
    std::vector<Offset> offsets;
    std::vector<Rank> ranks;
    for (Rank at = random.bits() % max_gap; at < span.size();
         at += 1 + (random.bits() % max_gap >> random.between(0, 8))) {
      offsets.push_back(static_cast<Offset>(at));
      ranks.push_back(first + at);
    }
    std::vector<Rank> decoded;
    Rank end = first;
    for (const EncodedBlock& encoded : encode_blocks(span, first, offsets)) {
      const Block block = decode_block(end, encoded.bytes);
      REQUIRE(block.span == encoded.span);
      REQUIRE(block.tally() == encoded.tally);
      for (const Offset offset : block.offsets) decoded.push_back(end + offset);
      end = block.span.end;
    }
    REQUIRE(end == span.end);
    REQUIRE(decoded == ranks);
  }
}

TEST_CASE("the bytes of a block are those that docs/store.md describes") {
  // Gaps 1, 2, 0 and 9 at order 1: codes 11, 100, 10 and 1011 in binary.
  const std::string bytes("\x01\x01\x04\x00\x14\x00\x00\x00\x01\x00\x4d\x31", 12);
  const std::vector<Offset> offsets{1, 4, 5, 15};
  CHECK(decode_block(100, bytes).offsets == offsets);
  CHECK(decode_block(100, bytes).span == Span{100, 120});
  CHECK(encode_blocks({100, 120}, 100, offsets).at(0).bytes == bytes);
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
  const std::string bytes = encode_blocks({0, 900}, 0, std::vector<Offset>{3, 80, 899}).at(0).bytes;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK_THROWS_AS(decode_block(0, bytes.substr(0, size)), StoreError);
  }
  CHECK_THROWS_AS(decode_block(0, bytes + '\0'), StoreError);
  CHECK_THROWS_WITH(decode_block(0, '\x02' + bytes.substr(1)), mentions("codec"));
  std::string shorter = bytes;
  --shorter[4];
  CHECK_THROWS_WITH(decode_block(0, shorter), mentions("past its span"));
}

TEST_CASE("the digest's hash is SplitMix64") {
  CHECK(hash_rank(0) == 0xe220a8397b1dcdafU);
  CHECK(hash_rank(1234567) == 6457827717110365317U);
}

TEST_CASE("an excerpt takes its span from the blocks, and refuses a gap") {
  const EncodedBlock first = encode_blocks({100, 200}, 100, std::vector<Offset>{0, 49, 50, 99})[0];
  const EncodedBlock last = encode_blocks({200, 300}, 200, std::vector<Offset>{0, 19, 20})[0];
  Excerpt excerpt({150, 220});
  CHECK_THROWS_AS(excerpt.add(200, last.bytes), StoreError);
  excerpt.add(100, first.bytes);
  CHECK_THROWS_AS(excerpt.offsets(), StoreError);
  excerpt.add(200, last.bytes);
  CHECK(std::ranges::equal(excerpt.offsets(), std::vector<Offset>{0, 49, 50, 69}));

  excerpt.restart({201, 300});
  excerpt.add(200, last.bytes);
  CHECK(std::ranges::equal(excerpt.offsets(), std::vector<Offset>{18, 19}));
}
