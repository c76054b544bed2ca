#include "solver/table/list.hpp"

#include <algorithm>
#include <bit>

#include "chomp/error.hpp"
#include "solver/sieve/list_cache.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

/// The bits that `list` sets for `part`, in steps of up to `most_step`. Its bitmap has no slack.
std::vector<Offset> marked(const PList& list, Span part, Rank most_step) {
  std::vector<std::uint64_t> bits(part.size() / 64 + 1);
  PList::Marker marker(std::make_shared<const PList>(list), part);
  std::vector<Offset> ones;
  for (Rank limit = 0; limit < part.size();) {
    limit = std::min(part.size(), limit + most_step);
    marker.mark_below(limit, limit, bits.data());
    // As the sieve does, when it comes to a new page.
    if (limit < part.size()) std::fill(bits.begin() + limit / 64, bits.end(), 0);
  }
  for (std::size_t word = 0; word < bits.size(); ++word) {
    for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
      ones.push_back(64 * word + std::countr_zero(rest));
    }
  }
  std::erase(ones, part.size());
  return ones;
}

}  // namespace

TEST_CASE("a list marks just the P-positions of any part, at any density") {
  for_each_simd_target([] {
    Random random(7);
    for (int trial = 0; trial < 150; ++trial) {
      const Rank most_gap = Rank{1} << random.between(0, 22);
      const Rank size = 1 + random.bits() % std::min<Rank>(4000 * most_gap, 1U << 24U);
      const std::vector<Offset> offsets = random.offsets(size, most_gap);
      const Rank first = trial % 3 == 0 ? 0 : random.bits() % size;
      const Rank end = trial % 2 == 0 ? size : first + 1 + random.bits() % (size - first);
      std::vector<Offset> expected;
      for (const Offset offset : offsets) {
        if (offset >= first && offset < end) expected.push_back(offset - first);
      }
      const Rank origin = random.bits() >> 2U;
      CAPTURE(trial, most_gap, size, first, end);
      REQUIRE(marked(list_of({origin, origin + size}, offsets), {origin + first, origin + end},
                     64 * (1 + size / 64 / random.between(1, 9))) == expected);
    }
  });
}

TEST_CASE("a list takes blocks of either codec, and refuses a gap or an overlap") {
  const std::string first = golomb_block(100, {0, 49, 50, 99}, 3);
  const std::string last = encode_blocks({200, 300}, 200, std::vector<Offset>{0, 19, 20})[0].bytes;
  PList list({150, 220});
  CHECK_THROWS_WITH(list.add(200, last), mentions("no block holds rank 150"));
  list.add(100, first);
  CHECK_THROWS_WITH(marked(list, {150, 160}, 64), mentions("no block holds rank 200"));
  CHECK_THROWS_WITH(list.add(199, last), mentions("overlap"));
  CHECK_THROWS_WITH(list.add(200, last + '0'), mentions("wrong length"));
  list.add(200, last);
  CHECK(marked(list, {150, 220}, 64) == std::vector<Offset>{0, 49, 50, 69});
}

TEST_CASE("a damaged block marks nothing outside its bitmap") {
  for_each_simd_target([] {
    Random random(8);
    for (int trial = 0; trial < 200; ++trial) {
      const Span span{0, 1 + random.bits() % 100'000};
      std::string bytes = encode_blocks(span, 0, random.offsets(span.end, 1000))[0].bytes;
      for (char& byte : std::span(bytes).subspan(10)) {
        if (random.between(0, 9) == 0) byte = static_cast<char>(random.bits());
      }
      PList list(span);
      list.add(0, bytes);
      std::vector<std::uint64_t> bits(span.end / 64 + 100'000);
      PList::Marker(std::make_shared<const PList>(list), span)
          .mark_below(span.end, span.end, bits.data());
      REQUIRE(bits[span.end / 64] >> span.end % 64 <= 1);
      REQUIRE(*std::max_element(bits.begin() + span.end / 64 + 1, bits.end()) == 0);
    }
  });
}

TEST_CASE("the cache loads a batch once for all its segments, as far as they are saved") {
  Rank saved = 250;
  int loads = 0;
  ListCache cache({.capacity = 1U << 20U, .batch_share = 1U << 10U, .batch_ranks = 100},
                  [&](Span span) {
                    ++loads;
                    return list_of({span.first, std::min(span.end, saved)}, {});
                  });
  for (Rank first = 0; first < saved; first += 10) {
    REQUIRE(cache.get({first, first + 10})->span().contains(first + 9));
  }
  CHECK(loads == 3);
  saved = 300;
  CHECK(cache.get({250, 260})->span().contains(259));
}

TEST_CASE("batches past their share do not push out the lists of segments") {
  const std::size_t each = list_of({0, 10}, {}).bytes();
  ListCache cache({.capacity = 20 * each, .batch_share = 5 * each, .batch_ranks = 10},
                  [](Span span) { return list_of(span, {}); });
  for (Rank first = 0; first < 100; first += 10) cache.add(list_of({first, first + 10}, {}));
  for (Rank first = 100; first < 2000; first += 10) cache.get({first, first + 10});
  for (Rank first = 0; first < 100; first += 10) CHECK(cache.find({first, first + 10}));
}
