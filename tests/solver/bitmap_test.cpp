#include "solver/dense/bitmap.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

bool test_bit(const Word* bits, std::size_t index) {
  return ((bits[index / 64] >> index % 64) & 1U) != 0;
}

Bitmap random_bitmap(Random& random, std::size_t bits) {
  Bitmap bitmap(bits);
  for (std::size_t i = 0; i < words_for(bits); ++i) bitmap.data()[i] = random.bits();
  return bitmap;
}

std::vector<bool> unpack(const Bitmap& bitmap, std::size_t from, std::size_t count) {
  std::vector<bool> bits(count);
  for (std::size_t i = 0; i < count; ++i) bits[i] = test_bit(bitmap.data(), from + i);
  return bits;
}

}  // namespace

TEST_CASE("widening gives each position the value of itself cut to the old width") {
  for_each_simd_target([] {
    Random random(3);
    for (int trial = 0; trial < 60; ++trial) {
      const Shape shape = trial % 2 == 0
                              ? random.shape(1e4)
                              : Shape(1 + trial % 7, trial % 7 < 2 ? 4 + 3 * trial : 1 + trial % 9);
      const auto [k, w] = shape.bounds();
      const Ranker ranker(shape);
      Bitmap bitmap = random_bitmap(random, ranker.total());
      const std::vector<bool> before = unpack(bitmap, 0, ranker.size(k, w - 1));
      std::vector<bool> expected;
      for (Rank rank = 0; rank < ranker.total(); ++rank) {
        std::vector<int> rows = ranker.unrank(rank);
        for (int& length : rows) length = std::min(length, w - 1);
        expected.push_back(before[ranker.rank(rows)]);
      }
      bits::widen(bitmap.data(), before.size(), ranker, k, w);
      REQUIRE(unpack(bitmap, 0, ranker.total()) == expected);
    }
  });
}

TEST_CASE("copy, merge and live_length work at every alignment") {
  for_each_simd_target([] {
    Random random(4);
    for (int trial = 0; trial < 300; ++trial) {
      const std::size_t from = random.between(0, 200);
      const std::size_t count = random.between(1, 2000);
      const Bitmap in = random_bitmap(random, from + count);
      Bitmap out = random_bitmap(random, count);
      std::vector<bool> either = unpack(out, 0, count);
      for (std::size_t i = 0; i < count; ++i)
        either[i] = either[i] || test_bit(in.data(), from + i);
      bits::merge(out.data(), in.data(), from, count);
      REQUIRE(unpack(out, 0, count) == either);
      bits::copy(out.data(), in.data(), from, count);
      REQUIRE(unpack(out, 0, count) == unpack(in, from, count));

      const std::size_t live = trial % 10 == 0 ? 0 : random.bits() % (count + 1);
      for (std::size_t i = live; i < count; ++i) set_bit(out.data(), i);
      if (live > 0) out.data()[(live - 1) / 64] &= ~(Word{1} << (live - 1) % 64);
      REQUIRE(bits::live_length(out.data(), count) == live);
    }
  });
}
