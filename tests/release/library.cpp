// The example of the first release's manual, and a use of each name that its tables show. It must
// compile and pass with every later release. It takes a directory to work in.
#include <chomp/chomp.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

void the_example() {
  const chomp::Solver solver("chomp.db", {.threads = 2});
  std::cout << to_string(solver.table({8, 10})[{8, 10}]) << '\n';  // (4,9) (5,6)
  const chomp::PositionSource next = solver.p_positions({2, 3});
  while (const auto position = next()) std::cout << to_string(*position) << '\n';
}

using namespace chomp;

int failures = 0;

void expect(bool holds, int line = __builtin_LINE()) {
  if (!holds) std::cerr << "line " << line << " fails\n";
  failures += holds ? 0 : 1;
}

template <typename Failure, typename Work>
void expect_throw(Work work, int line = __builtin_LINE()) {
  try {
    work();
    expect(false, line);
  } catch (const Failure& failure) {
    expect(*failure.what() != '\0', line);
  }
}

void use_boxes_and_shapes(const Solver& solver) {
  const auto [box, positions, p_positions, digest] = Summary(solver.solve({6, 13}));
  expect(box == Box{6, 13} && positions == 27131 && p_positions == 895 &&
         digest == 0xe805294eb54145ddU);
  const BoardGrid<std::vector<Bite>> table = solver.table(Box{2, 3});
  expect(table.box() == Box{2, 3} && table[{2, 3}] == std::vector{Bite{2, 3}});
  expect(solver.grundy({Position({4, 1, 1})}) == std::vector{3 ^ 2});
  expect(solver.grundy_table({1, 3})[{1, 3}] == 2);

  const Position shape({3, 2});
  expect(solver.solve_within(shape).p_positions == 3);
  const std::map<Box, std::vector<Bite>> openings = solver.table_within(shape);
  expect(openings.size() == 5 && solver.table_within(shape).at({2, 2}) == openings.at({2, 2}));
  expect(solver.p_positions_within(shape)() == Position({1}));
  for (auto& [board, value] : solver.grundy_table_within(shape))
    expect((value == 0) == (board == Box{1, 1}));
  expect(solver.count(shape).at({2, 2}) == 2 && solver.remoteness_table(shape).at({1, 3}) == 1);
}

void use_positions(const Solver& solver) {
  const Answer answer = solver.query(Position::rectangle({13, 6}));
  expect(answer.outcome == Outcome::N && answer.source == Source::Store && !answer.remedy);
  const Position large({26, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25,
                        25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 24});
  const auto remedy = solver.query(large).remedy.value();
  expect(remedy.box == Box{25, 26} && to_string(remedy).starts_with("run chomp solve") &&
         remedy.cost.seconds > 0);
  expect(solver.advise(large).value().shape == large && !solver.advise(answer.position));

  expect(solver.line(Position({2, 2})).size() == 4 &&
         solver.strategy(Position({2, 1})).size() == 2);
  expect(solver.remoteness({Position({2, 1})}) == std::vector{2});
  expect(draw_position(answer).starts_with("<svg") &&
         draw_atlas(solver.table_within(Position({3, 2}))).starts_with("<svg"));
}

void use_studies(const Solver& solver) {
  expect(solver.count_by_cells(5).back().p_positions == 3);
  expect(solver.stats(Position({2, 2})).front().positions == 2 &&
         solver.stats(3).front().positions == 2);
  int seen = 0;
  solver.for_each_with_moves(3, 1, [&](const Position&, int moves) { seen += moves; });
  const auto reach = solver.search({.fewest_rows = 2, .most_rows = 2, .positions = 9},
                                   [&](const SearchedBoard&) { ++seen; });
  expect(seen == 4 + 2 && reach.at(0).box == Box{2, 3});
  expect(solver.periods({{120}}).at(0).period == 2 && solver.three_rows(120).back().period == 2);
  expect(solver.periods_within(Position({2, 2})).size() == 6);

  std::ofstream("mine.csv") << "2,3,2,3\n";
  expect(solver.verify_file("mine.csv").findings.empty() &&
         solver.verify({"8x10"}).at(0).second.differences.empty());
  expect(solver.check().at(0).passed && solver.check_position(Position({5, 3})).passed);
  expect(solver.check_transposed(Position::rectangle({6, 13})).passed);

  expect(solver.winning_divisors("36") == std::vector<std::string>{"6"});
  expect(solver.cuboid_openings({2, 2}) == std::vector<std::vector<int>>{{2, 2}});
  expect(!takeaway::winning_takes(5, {}) && doble::winners({"1", "2"}) == std::vector{1});
}

void use_failures(const Solver& solver) {
  expect_throw<InputError>([] { Position({1, 2}); });
  expect_throw<LimitError>([&] { solver.solve({40, 40}); });
  expect_throw<StoreError>([] { Solver("mine.csv").solve({2, 2}); });
  const Solver stopped("chomp.db", {.monitor = [](const Progress&) { throw Interrupted("stop"); }},
                       Device::parse("cpu"));
  expect_throw<Interrupted>([&] { stopped.solve({9, 12}); });
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("give a directory to work in");
    std::filesystem::current_path(argv[1]);
    std::filesystem::remove_all("chomp.db");
    const std::ostringstream printed;
    std::streambuf* const terminal = std::cout.rdbuf(printed.rdbuf());
    the_example();
    std::cout.rdbuf(terminal);
    expect(printed.str() == "(4,9) (5,6)\n1\n2,1\n3,2\n");
    const Solver solver("chomp.db");
    for (const auto use : {use_boxes_and_shapes, use_positions, use_studies, use_failures})
      use(solver);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return failures == 0 ? 0 : 1;
}
