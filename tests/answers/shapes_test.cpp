// Shapes from the table to the answer: views, queries and Grundy values.
#include <set>

#include "library/answers/record.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/check.hpp"
#include "library/tables/grundy.hpp"
#include "library/tables/openings.hpp"
#include "library/tables/p_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

void require_textbook_view(const View& view) {
  const Shape& shape = view.shape();
  const reference::Textbook& book = textbook(shape);
  REQUIRE(view.tally(kResources) == expected_tally(shape));
  std::multiset<std::vector<int>> expected;
  for (const Rank rank : book.p_positions()) expected.insert(book.numbering().position(rank));
  std::multiset<std::vector<int>> listed;
  for_each_p_position(view, {}, [&](auto rows) { listed.emplace(rows.begin(), rows.end()); });
  REQUIRE(listed == expected);

  const BoardGrid<std::uint64_t> counts = count_boards(view, kResources);
  int wrong = 0;
  int boards = 0;
  openings(view, kResources).for_each([&](Box board, const std::vector<Bite>& moves) {
    const auto within = std::ranges::count_if(expected, [&](const auto& rows) {
      return rows[0] <= board.cols && (board.rows == std::ssize(rows) || rows[board.rows] == 0);
    });
    wrong += moves != book.winning_moves(std::vector(board.rows, board.cols));
    wrong += std::cmp_not_equal(counts[board], within);
    ++boards;
  });
  REQUIRE(wrong == 0);
  REQUIRE(boards == shape.area());
}

Position position_within(const Shape& shape, Random& random) {
  const reference::Numbering numbering(shape.lengths());
  return Position(numbering.position(1 + random.bits() % (numbering.count() - 1)));
}

/// Counts the positions that are sieved.
struct Meter {
  double sieved = 0;
  int solves = 0;
  Resources resources{.monitor = [this](const Progress& progress) {
    if (progress.activity != "solving" || progress.done < progress.total) return;
    sieved += progress.total;
    ++solves;
  }};
};

}  // namespace

TEST_CASE("a shape is the same from its own table, from a larger shape's and from a box's") {
  Random random(1);
  const Tables box{Workspace().solve_in_memory({9, 12}).table()};
  for (int trial = 0; trial < 40; ++trial) {
    const Shape outer = random.shape(4000);
    const Tables tables{Workspace().solve_in_memory(outer).table()};
    const Shape inner = position_within(outer, random);
    for (const Shape& shape : {outer, outer.transposed(), inner, inner.transposed()}) {
      CAPTURE(outer.lengths(), shape.lengths());
      require_textbook_view(View::find(tables, shape).value());
    }
    const Shape small = position_within(trial % 2 == 0 ? Shape(6, 12) : Shape(12, 6), random);
    CAPTURE(small.lengths());
    require_textbook_view(View::find(box, small).value());
  }
}

TEST_CASE("a stored shape answers the positions within it, and no others") {
  Random random(2);
  for (int trial = 0; trial < 6; ++trial) {
    const Shape shape = position_within({7, 8}, random);
    if (shape.is_box()) continue;
    const TempDir dir;
    Workspace workspace(dir.path());
    workspace.solve(shape);
    check_all(workspace, [](const CheckResult& result) { REQUIRE(result.passed); });
    for_each_position({7, 8}, [&](const Position& position) {
      const Answer reply = workspace.query(position);
      const bool within = shape.contains(position) || shape.transposed().contains(position);
      // A square's last column follows from the rest.
      const bool may_follow = position.height() == position.width();
      if (reply.winning_moves == textbook({7, 8}).winning_moves(position.rows()) &&
          ((reply.source == Source::Store) == within || (may_follow && !within))) {
        return;
      }
      FAIL(to_string(position) << " in " << to_string(shape));
    });
  }
}

TEST_CASE("a long run of queries about all kinds of shapes is right") {
  Random random(3);
  Workspace workspace;
  for (int trial = 0; trial < 40; ++trial) {
    const Shape shape = random.shape(5000);
    for (int i = 0; i < 10; ++i) {
      const Position position = position_within(shape, random);
      const std::vector<Bite> moves = textbook(shape).winning_moves(position.rows());
      CAPTURE(position.rows());
      REQUIRE(require_known(workspace.query(position)).winning_moves == moves);
      REQUIRE(require_known(workspace.query(position.transposed())).winning_moves ==
              transposed(moves));
    }
  }
}

TEST_CASE("if a position is computed, so is its transpose and every position within it") {
  Random random(4);
  int near_limit = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    // Half are boxes. It then grows by a row or a column until it is the last that is quick.
    Shape shape = trial % 2 == 0 ? random.shape(1e6) : Shape(random.between(3, 12), 1 + trial % 17);
    for (int misses = 0; misses < 4;) {
      const int row = shape.is_box() ? shape.rows() : random.between(1, shape.rows());
      const int more = random.between(0, 1);
      const Shape larger =
          shape.united({row + more, shape.length(row) + (1 - more) * (1 + shape.cols() / 40)});
      is_quick(Position(larger.lengths())) && larger.area() < 2000 ? void(shape = larger)
                                                                   : void(++misses);
    }
    const Position position(shape.lengths());
    near_limit += shape.approximate_size() > 5e7 ? 1 : 0;
    CAPTURE(position.rows());
    REQUIRE(is_quick(position.transposed()));
    const std::vector<Bite> bites = position.bites();
    for (const Bite bite : {bites[random.bits() % bites.size()], bites.back(),
                            Bite{1, position.width()}, Bite{position.height(), 1}}) {
      if (position.allows(bite)) REQUIRE(is_quick(position.after(bite)));
    }
  }
  CHECK(near_limit > 500);
  CHECK(is_quick(Position::rectangle({17, 18})));
}

TEST_CASE("one position costs only itself, and a batch little more than its largest") {
  const auto hook = [](int arm, int leg) {
    std::vector<int> rows(leg, 1);
    rows[0] = arm, rows[1] = 4, rows[2] = 3;
    return Position(rows);
  };
  Meter single;
  Workspace(single.resources).query(hook(18, 17));
  CHECK(single.sieved == Shape(hook(18, 17)).size());

  Meter batch;
  Workspace workspace(batch.resources);
  double apart = 0;
  for (int arm = 20; arm <= 600; ++arm) {
    REQUIRE(workspace.query(hook(arm, arm - 5)).source == Source::Computed);
    apart += Shape(hook(arm, arm - 5)).approximate_size();
  }
  CHECK(batch.sieved < apart / 10);
}

TEST_CASE("a batch whose rows keep growing takes few solves, and small ones") {
  for (const int long_rows : {1, 2}) {
    Meter meter;
    Workspace workspace(meter.resources);
    std::vector<int> rows{0, 5, 4, 3};
    for (int length = 5; length <= 1000; ++length) {
      std::fill_n(rows.begin(), long_rows, length);
      REQUIRE(workspace.query(Position(rows)).source == Source::Computed);
    }
    CHECK(meter.solves < 20);
    CHECK(meter.sieved < 1e8);
  }
}

TEST_CASE("the advice is the cheapest solve, and that answers") {
  const TempDir dir;
  Workspace workspace(dir.path());
  const Position position({70, 70, 70, 70, 70, 70, 4, 4});
  CHECK(workspace.query(position).remedy.value().shape == position);
  // Only the last column is missing now.
  workspace.solve(Position({69, 69, 69, 69, 69, 69, 5, 5}));
  const Advice advice = workspace.query(position.transposed()).remedy.value();
  CHECK(advice.shape == Position({70, 70, 70, 70, 70, 70, 5, 5}));
  workspace.solve(advice.shape);
  CHECK(workspace.query(position).source == Source::Store);
}

TEST_CASE("the record agrees with a solve, and knows every board after one bite") {
  const Box box{9, 10};
  int known = 0;
  for_each_position(box, [&](const Position& position) {
    const auto answer = answer_on_record(position);
    const bool is_n = why_record_says_n(position).has_value();
    if (!answer && !is_n && is_board_or_opened(position)) FAIL(to_string(position));
    if (!answer && !is_n) return;
    const std::vector<Bite> expected = textbook(box).winning_moves(position.rows());
    REQUIRE((answer ? answer->winning_moves == expected : !expected.empty()));
    ++known;
  });
  CHECK(known > 90 + 36 * 45);
  recorded_openings().for_each([](Box board, const std::vector<Bite>& moves) {
    if (moves.empty() != (board == Box{1, 1})) FAIL(to_string(board));
  });
  CHECK_FALSE(answer_on_record(Position::rectangle({30, 40})));
  CHECK(Workspace().query(Position::rectangle({13, 36})).outcome == Outcome::Unknown);
}

TEST_CASE("Grundy values within random shapes follow from the rules") {
  Random random(5);
  for (int trial = 0; trial < 30; ++trial) {
    const Shape shape = trial % 3 == 0 ? position_within({3, 20}, random) : random.shape(1500);
    std::map<Position, int> values;
    std::vector<Position> positions;
    std::vector<int> expected;
    for_each_position(shape, [&](const Position& position) {
      std::set<int> reached;
      for (const Bite bite : position.bites()) reached.insert(values.at(position.after(bite)));
      int& value = values[position];
      while (reached.contains(value)) ++value;
      positions.push_back(random.between(0, 1) == 0 ? position : position.transposed());
      expected.push_back(value);
    });
    CAPTURE(shape.lengths());
    REQUIRE(grundy_values(positions, kResources) == expected);
    REQUIRE(grundy_values({positions.back()}, kResources).front() == expected.back());
    grundy_table(shape, kResources).for_each([&](Box board, std::uint64_t value) {
      if (std::cmp_not_equal(value, values.at(Position::rectangle(board)))) FAIL(to_string(board));
    });
  }
}
