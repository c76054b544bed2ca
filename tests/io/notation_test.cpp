#include "io/read/notation.hpp"
#include "chomp/error.hpp"
#include "io/read/lines.hpp"
#include "io/read/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

using io::parse_box;
using io::parse_position;

TEST_CASE("every way of writing a position gives the same one") {
  for (const char* text :
       {"10,10,8", "10 10 8", "(10, 10, 8)", "[10,10,8]", "10+10+8", "10;10;8", "10^2,8",
        "10,10,8,0,0", "010,10,8", "10\t10\t8\t\t", R"("10","10","8","")", R"("10,10,8",,)",
        " {10 + 10 + 8} ", "10.0,10.0,8.0,", "10 ^ 2 8", "10\u00a010\u00a08"}) {
    CAPTURE(text);
    CHECK(parse_position(text).rows() == std::vector{10, 10, 8});
  }
}

TEST_CASE("every way of writing a board gives the same one") {
  for (const char* text : {"8x10", "8X10", "8\u00d710", "8 x 10", "08x010"}) {
    CHECK(parse_box(text) == Box{8, 10});
    CHECK(parse_position(text) == Position::rectangle({8, 10}));
  }
}

TEST_CASE("bad input is refused with its cause") {
  const std::pair<const char*, const char*> cases[] = {{"8,10,10", "must not grow"},
                                                       {"3,0,2", "must not grow"},
                                                       {"", "empty"},
                                                       {"0,0", "empty"},
                                                       {"[]", "empty"},
                                                       {"5,-1", "negative"},
                                                       {"4294967297", "too large"},
                                                       {"5,,3", "missing"},
                                                       {"5+", "missing"},
                                                       {"5^", "missing"},
                                                       {"5^0", "no rows"},
                                                       {"5.5", "whole number"},
                                                       {"1.000", "whole number"},
                                                       {"5,000", "ambiguous"},
                                                       {"(5,3", "whole number"},
                                                       {"5,3x2", "whole number"},
                                                       {"\"5,3", "not closed"},
                                                       {"1e3", "whole number"}};
  for (const auto& bad : cases) {
    CAPTURE(bad.first);
    CHECK_THROWS_AS(parse_position(bad.first), InputError);
    CHECK_THROWS_WITH(parse_position(bad.first), mentions(bad.second));
  }
  for (const char* text :
       {"8", "8x", "x8", "0x5", "-3x5", "3x-5", "8x10x2", "8,10", "9999999999x2"}) {
    CHECK_THROWS_AS(parse_box(text), InputError);
  }
  for (const char* text : {"1000001", "1^1000001", "2^2000000000", "2x1000001"}) {
    CHECK_THROWS_AS(parse_position(text), LimitError);
  }
}

TEST_CASE("random positions survive random notation") {
  Random random(7);
  const char* const separators[] = {",", ", ", " ", "  ", ";", "\t", "+", " + "};
  for (int trial = 0; trial < 500; ++trial) {
    const std::vector<int> rows = random.rows({random.between(1, 12), random.between(1, 30)});
    const char* const separator = separators[random.between(0, 7)];
    std::string text;
    for (std::size_t i = 0; i < rows.size();) {
      std::size_t run = 1;
      while (i + run < rows.size() && rows[i + run] == rows[i] && random.between(0, 1) == 1) ++run;
      text += std::string(i == 0 ? "" : separator) + (random.between(0, 4) == 0 ? "0" : "");
      text += std::to_string(rows[i]) + (run > 1 ? "^" + std::to_string(run) : "");
      i += run;
    }
    CAPTURE(text);
    REQUIRE(parse_position(trial % 2 == 0 ? text : "[" + text + "]") == Position(rows));
  }
}

TEST_CASE("titles are told from mistyped positions") {
  for (const char* line :
       {"r1,r2,r3", "Positions, 2024", "8x10 results", "\"position\"", "-----"}) {
    CHECK(io::looks_like_title(line));
  }
  for (const char* line : {"8,10,10", "10,1O,8", "10 10 abc", "8 x 10", "-3", "(10,abc)"}) {
    CHECK_FALSE(io::looks_like_title(line));
  }
}

TEST_CASE("sizes and numbers are decimal") {
  CHECK(io::parse_size("512M") == 512U << 20U);
  CHECK(io::parse_size("1.5 GiB") == 3U << 29U);
  CHECK(io::parse_size("010") == 10);
  for (const char* text : {"", "G", "-1G", "0", "4Q", "4Gx", "nan", "inf", "99999999P"}) {
    CHECK_THROWS_AS(io::parse_size(text), InputError);
  }
  CHECK(io::parse_number("010", "n", 0, 99) == 10);
  CHECK_THROWS_AS(io::parse_number("-1", "n", 0, ~0ULL), InputError);
}
