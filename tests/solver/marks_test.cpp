#include "solver/sieve/cpu/marks.hpp"

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("lists mark all their positions, next to pages that are won already") {
  constexpr int kPage = Marks::kPage;
  constexpr int kPages = 8;
  constexpr int kPageWords = kPage / 64;
  Random random(11);
  for (int trial = 0; trial < 40; ++trial) {
    const std::size_t count = random.between((kPages - 1) * kPage + 1, kPages * kPage);
    Bitmap out(kPages * Marks::kPage);
    for (std::ptrdiff_t page = 0; page < kPages; ++page) {
      std::fill_n(out.data() + page * kPageWords, kPageWords,
                  random.between(0, 2) == 0 ? 0 : ~Word{0});
    }
    std::vector<Word> expected(out.data(), out.data() + (count + 63) / 64);

    Marks marks;
    for (int list = 0; list < 3; ++list) {
      const Rank from = list == 0 ? 0 : random.between(0, 2 * kPage);
      const Span whole{1000, 1000 + from + count + random.between(0, kPage)};
      std::vector<Offset> offsets;
      for (Offset at = 0; at < whole.size(); at += random.between(1, 2000)) {
        offsets.push_back(at);
        if (at >= from && at < from + count) set_bit(expected.data(), at - from);
      }
      marks.add(std::make_shared<const PList>(list_of(whole, offsets)),
                {whole.first + from, whole.first + from + count});
    }
    marks.apply(out.data(), count, false);
    if (count % 64 != 0) {
      set_bit(expected.data(), count);  // That one is unspecified.
      set_bit(out.data(), count);
    }
    REQUIRE(std::ranges::equal(expected, std::span(out.data(), expected.size())));
  }
}
