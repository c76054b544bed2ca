// A user's program that includes every header of release 1.0.0, and uses all that they declare. It
// must compile and pass, unchanged, with every later release. It takes a directory for its store.
#include <chomp/analysis/answer.hpp>
#include <chomp/analysis/board_grid.hpp>
#include <chomp/chomp.hpp>
#include <chomp/solver/cost.hpp>
#include <chomp/solver/error.hpp>
#include <chomp/solver/monitor.hpp>
#include <chomp/solver/position.hpp>
#include <iostream>
#include <type_traits>

using namespace chomp;

namespace {

int failures = 0;

void expect(bool holds, int line = __builtin_LINE()) {
  if (!holds) std::cerr << "line " << line << " fails\n";
  failures += holds ? 0 : 1;
}

template <typename Failure, typename Work>
void expect_throw(Work work, int line = __builtin_LINE()) {
  static_assert(std::is_base_of_v<Error, Failure> && std::is_base_of_v<std::runtime_error, Error>);
  try {
    work();
    expect(false, line);
  } catch (const Failure& failure) {
    expect(*failure.what() != '\0', line);
  }
}

void use_positions() {
  const Bite bite{.row = 2, .col = 3};
  expect(bite.transposed() == Bite{3, 2} && bite < Bite{3, 1} && to_string(bite) == "(2,3)");
  expect(to_string(transposed({{4, 9}, {5, 6}})) == "(6,5) (9,4)");

  const Box box{.rows = 10, .cols = 8};
  expect(box.transposed() == Box{8, 10} && box.upright() < box && to_string(box) == "10x8");
  expect(box.contains({10, 1}) && !box.contains({1, 10}));
  validate({1, kMaxSide});
  expect_throw<InputError>([] { validate({0, 1}); });
  expect_throw<LimitError>([] { validate({1, kMaxSide + 1}); });

  const Position position({4, 4, 3, 0});
  expect(position.rows() == std::vector{4, 4, 3} && position.bounds() == Box{3, 4});
  expect(position.height() == 3 && position.width() == 4);
  expect(position.length(3) == 3 && position.length(4) == 0);
  expect(!position.is_poison() && !position.is_hook() && position.bites().size() == 10);
  expect(position.allows(bite) && to_string(position.after(bite)) == "4,2,2");
  expect(position.transposed() == Position({3, 3, 3, 2}) && position < Position::rectangle({3, 4}));
  expect_throw<InputError>([] { Position({1, 2}); });
  expect(to_string(Outcome::P) + to_string(Outcome::N) + to_string(Outcome::Unknown) ==
         "PNunknown");
}

void use_grids_and_monitors() {
  BoardGrid<int> grid({2, 3});
  grid[{2, 1}] = 7;
  int sum = 0;
  grid.for_each([&](Box board, int value) { sum += board.rows * value; });
  expect(sum == 14 && grid.box() == Box{2, 3});

  Progress seen;
  const Monitor monitor = [&](const Progress& progress) { seen = progress; };
  const Resources resources{.threads = kMaxThreads, .memory = 0, .monitor = monitor};
  resources.report("waiting", 1, 4);
  expect(seen.activity == "waiting" && seen.done == 1 && seen.total == 4 && seen.fraction == 0.25);
}

void use_solver(const std::filesystem::path& store) {
  expect(!version().empty() && Solver().store() == default_store());
  const Solver solver(store, {2, 1U << 30U});
  const Answer computed = solver.query(Position::rectangle({8, 10}));
  expect(computed.outcome == Outcome::N && to_string(computed.winning_moves) == "(4,9) (5,6)");
  expect(computed.source == Source::Computed && !computed.remedy &&
         computed.position.width() == 10);
  expect(solver.query(Position({3, 2})).source == Source::Theorem);

  const auto [box, positions, p_positions, digest] = Summary(solver.solve({6, 13}));
  expect(box == Box{6, 13} && positions == 27131 && p_positions == 895);
  expect(digest == 0xe805294eb54145ddU);
  const Solver copy = solver;  // NOLINT(performance-unnecessary-copy-initialization)
  expect(copy.query(Position::rectangle({13, 6})).source == Source::Store);
  expect(to_string(Source::Store) == "store");
  expect(to_string(solver.table({8, 10})[{8, 10}]) == "(4,9) (5,6)");

  const PositionSource next = solver.p_positions({2, 2});
  expect(next() == Position({1}) && next() == Position({2, 1}) && !next());
  expect(solver.grundy({Position({4, 1, 1})}) == std::vector{3 ^ 2});
  expect(solver.grundy_table({1, 3})[{1, 3}] == 2);

  const Answer unknown = solver.query(Position({26, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25,
                                                25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 24}));
  expect(unknown.outcome == Outcome::Unknown && unknown.source == Source::None);
  const Remedy remedy = unknown.remedy.value();
  const Estimate cost = remedy.cost;
  expect(remedy.box == Box{25, 26} && to_string(remedy).starts_with("run chomp solve"));
  expect(cost.positions > cost.p_positions &&
         cost.seconds * cost.memory_bytes * cost.disk_bytes > 0);

  expect_throw<LimitError>([&] { solver.solve({40, 40}); });
  expect_throw<StoreError>([&] { Solver(store / "chomp-manifest").solve({2, 2}); });
  const Solver stopped(store, {.monitor = [](const Progress&) { throw Interrupted("stop"); }});
  expect_throw<Interrupted>([&] { stopped.solve({9, 12}); });
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("give a directory for the store");
    std::filesystem::remove_all(std::filesystem::path(argv[1]) / "release.db");
    use_positions();
    use_grids_and_monitors();
    use_solver(std::filesystem::path(argv[1]) / "release.db");
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return failures == 0 ? 0 : 1;
}
