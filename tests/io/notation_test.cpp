#include "io/read/notation.hpp"
#include "chomp/error.hpp"
#include "io/read/prose.hpp"
#include "io/read/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

using io::parse_box;
using io::parse_position;

TEST_CASE("every way of writing a position gives the same one") {
  for (const char* text : {"10,10,8",
                           "10 10 8",
                           "(10, 10, 8)",
                           "[10,10,8]",
                           "10+10+8",
                           "10;10;8",
                           "10^2,8",
                           "10,10,8,0,0",
                           "010,10,8",
                           "10\t10\t8\t\t",
                           R"("10","10","8","")",
                           R"("10,10,8",,)",
                           " {10 + 10 + 8} ",
                           "10.0,10.0,8.0,",
                           "10 ^ 2 8",
                           "10\u00a010\u00a08",
                           "10^{2},8",
                           "10\u00b2,8",
                           "\u27e810,10,8\u27e9",
                           "10.10.8",
                           "10.10.8.",
                           "10,10,8.",
                           "$(10, 10, 8)$.",
                           R"($\langle 10^2,\,8 \rangle$)",
                           R"(\left(10,10,8\right))"}) {
    CAPTURE(text);
    CHECK(parse_position(text).rows() == std::vector{10, 10, 8});
  }
}

TEST_CASE("every way of writing a board gives the same one") {
  for (const char* text :
       {"8x10", "8X10", "8\u00d710", "8 x 10", "08x010", "8*10", R"($8 \times 10$)", "8x10."}) {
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
                                                       {"3,2 + 2,1", "more than one list"},
                                                       {"7 4,2,2", "more than one list"},
                                                       {"5^", "missing"},
                                                       {"5^0", "no rows"},
                                                       {"5.5", "whole number"},
                                                       {"1.000", "whole number"},
                                                       {"5,000", "ambiguous"},
                                                       {"(5,3", "whole number"},
                                                       {"5,3x2", "whole number"},
                                                       {"\"5,3", "not closed"},
                                                       {"1e3", "whole number"},
                                                       {"8,10,10", "as in 10,10,8"},
                                                       {"\t10\t8", "missing"},
                                                       {"1.000.000", "thousands"},
                                                       {"05.03.2002", "date"},
                                                       {"5.3.2...", "dots"},
                                                       {"3,2,1...", "whole number"},
                                                       {"10^{2,8", "brace"},
                                                       {"10*2,8", "follows the board"}};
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

TEST_CASE("an exponent may have several raised digits") {
  CHECK(parse_position("3\u00b9\u2070 1\u00b2") == parse_position("3^10,1^2"));
}

TEST_CASE("columns are the rows of the transpose, but a board stays as it is") {
  CHECK(parse_position("3,3,1,1", io::Notation::Columns).rows() == std::vector{4, 2, 2});
  CHECK(parse_position("2x3", io::Notation::Columns).rows() == std::vector{3, 3});
}

TEST_CASE("every way of drawing a position gives the same one") {
  for (const char* text :
       {"####/##/##", "####\r\n##\r\n##\r\n", "1 1 1 1/1 1 0 0/1 1 0 0/0 0 0 0", "XOOO/OO**/OO**",
        "X,1,1,1/1,1,,/1,1,,", "  X # # #/  # # . ./  # #",
        "[[-1  1  1  1]/ [ 1  1  0  0]/ [ 1  1  0  0]]", "-1 1 1 1/1 1/1 1",
        R"("####",,/"##",,/"##",,)", "2111/1100/1100", "1.0;1.0;1.0;1.0/1.0;1.0;0.0/1;1"}) {
    CAPTURE(text);
    CHECK(parse_position(text, io::Notation::Grid).rows() == std::vector{4, 2, 2});
  }
}

TEST_CASE("a grid that is no Young diagram is refused with its row") {
  const std::pair<const char*, const char*> cases[] = {
      {"##/###", "row 2"},     {"###/#.#", "row 2"}, {"###/# #", "row 2"}, {"X # #/#   #", "row 2"},
      {"###/ ##", "row 2"},    {"##/00/#", "row 3"}, {"011/110", "row 1"}, {"POO/OXX", "row 2"},
      {"X**/**", "no others"}, {"10,10,8", "row 1"}, {"", "row 1"},        {"#\u00e9", "row 1"}};
  for (const auto& [text, cause] : cases) {
    CAPTURE(text);
    CHECK_THROWS_WITH(parse_position(text, io::Notation::Grid), mentions(cause));
  }
}

TEST_CASE("titles are told from mistyped positions") {
  for (const char* line :
       {"r1,r2,r3", "Positions, 2024", "8x10 results", "\"position\"", "-----"}) {
    CHECK(io::looks_like_title(line));
  }
  for (const char* line : {"8,10,10", "10,1O,8", "10 10 abc", "8 x 10", "-3", "(10,abc)", "#N/A",
                           "NaN,3", "P 2,1", "1x1 none", "\u27e83,2\u27e9"}) {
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
