#include "library/answers/workspace.hpp"
#include "library/checks/verify.hpp"
#include "library/play/perfect_play.hpp"
#include "library/tables/p_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

TEST_CASE("export lists the reference solver's P-positions within any bounds") {
  Random random(8);
  const Box source = GENERATE(Box{9, 9}, Box{8, 12}, Box{3, 60});
  const Tables tables{Workspace().solve_in_memory(source).table()};
  for (int trial = 0; trial < 40; ++trial) {
    Box box =
        trial < 10 ? source : Box{random.between(1, source.rows), random.between(1, source.cols)};
    if (trial % 2 == 1) box = box.transposed();
    std::vector<RowRange> ranges(random.between(0, std::min(box.rows, 5)));
    for (RowRange& range : ranges)
      range = {random.between(0, box.cols / 2), random.between(box.cols / 2, box.cols + 1)};
    std::vector<std::vector<int>> expected;
    for (const Rank rank : textbook(box).p_positions()) {
      const std::vector<int> rows = textbook(box).numbering().position(rank);
      if (std::equal(ranges.begin(), ranges.end(), rows.begin(), [](RowRange range, int length) {
            return range.min <= length && length <= range.max;
          })) {
        expected.push_back(rows);
      }
    }
    std::vector<std::vector<int>> listed;
    for_each_p_position(View::find(tables, box).value(), ranges, [&](std::span<const int> rows) {
      listed.emplace_back(rows.begin(), rows.end());
    });
    if (box.rows > source.rows || box.cols > View::sieved_part(source).cols())
      std::sort(listed.begin(), listed.end());
    CAPTURE(trial, box.rows, box.cols);
    REQUIRE(listed == expected);
  }
}

TEST_CASE("a line alternates N and P down to the poison") {
  Workspace workspace;
  std::vector<Position> line;
  Engine engine(workspace, GENERATE(0.0, Engine::kPatience));
  play_line(engine, Position::rectangle({8, 10}),
            [&](const Turn& turn) { line.push_back(turn.position); });
  REQUIRE(line.back().is_poison());
  for (std::size_t turn = 0; turn < line.size(); ++turn) {
    CHECK(textbook({8, 10}).winning_moves(line[turn].rows()).empty() == (turn % 2 == 1));
  }
}

TEST_CASE("a false claim fails, whether a value is wrong, absent or left out") {
  const auto differences = [](const std::string& kind, const Facts& expected) {
    std::vector<std::string> found;
    Workspace workspace;
    verify(workspace, {{"claim", "", "", kind, {{8, 10}}, false, expected}},
           [&](const Claim&, const Verdict& verdict) { found = verdict.differences; });
    return found.size();
  };
  CHECK(differences("several_openings", {{"8x10", "(4,9) (5,6)"}}) == 0);
  CHECK(differences("several_openings", {{"8x10", "(4,9)"}}) == 1);
  CHECK(differences("several_openings", {}) == 1);
  CHECK(differences("square_exceptions", {{"3x3", "(3,3)"}}) == 1);
}
