// The one rule of a store: what the user solved, began to solve or asked to keep stays until they
// drop it by name. Random sequences of commands are compared with a model that knows only that.
#include <set>

#include "chomp/chomp.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/check.hpp"
#include "storage/store.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/faulty_system.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

/// Many of them lie within each other, some only when they are transposed.
const std::vector<Shape> kHeldShapes{{3, 7},
                                     {3, 14},
                                     {4, 6},
                                     {4, 12},
                                     {5, 5},
                                     {5, 9},
                                     {5, 12},
                                     {6, 6},
                                     {6, 7},
                                     {6, 11},
                                     {7, 8},
                                     {7, 10},
                                     Position({9, 9, 4, 2}),
                                     Position({13, 13, 4, 2}),
                                     Position({6, 3, 3, 1, 1}),
                                     Position({12, 8, 8, 5, 1, 1})};

class HoldsModel {
 public:
  explicit HoldsModel(std::uint64_t seed) : random_(seed) { system_.skip_syncs = true; }

  void run(int steps) {
    using Step = std::pair<const char*, void (HoldsModel::*)()>;
    constexpr Step kSteps[] = {{"solve", &HoldsModel::solve}, {"search", &HoldsModel::search},
                               {"drop", &HoldsModel::drop},   {"solve", &HoldsModel::solve},
                               {"copy", &HoldsModel::copy},   {"drop --to", &HoldsModel::cut}};
    for (int number = 0; number < steps; ++number) {
      const auto [name, step] = kSteps[random_.bits() % std::size(kSteps)];
      side_ = random_.between(0, 3) == 0 ? 1 : 0;
      shape_ = View::as_stored(kHeldShapes[random_.bits() % kHeldShapes.size()]);
      CAPTURE(number, name, side_, shape_.lengths());
      (this->*step)();
      compare();
    }
    CHECK(disturbed_ > steps / 10);
    CHECK(guests_seen_ > 0);
    for (side_ = 0; side_ < 2; ++side_) empty_the_store();
  }

 private:
  /// For each shape that the user holds, whether it is complete.
  using Held = std::map<Shape, bool>;

  [[nodiscard]] std::filesystem::path path() const { return dirs_[side_].path(); }
  Held& held() { return held_[side_]; }

  [[nodiscard]] Held listed() const {
    Held found;
    const storage::Store store(path());
    for (const storage::Hold& hold : store.manifest().holds) {
      if (hold.holder == Holder::User) found[hold.shape] |= hold.tally.has_value();
    }
    return found;
  }

  /// Runs a command, which may be stopped or killed. Returns whether it came to its end.
  bool attempt(const std::function<void(const Solver&)>& command) {
    const int fate = random_.between(0, 3);
    int reports_left = fate == 0 ? random_.between(0, 2) : -1;
    const auto work = [&] {
      const Solver solver(path(), {2, kResources.memory, [&](const Progress&) {
                                     if (reports_left-- == 0) throw Interrupted("stop");
                                   }});
      command(solver);
    };
    bool ended = true;
    if (fate == 1) {
      ended = system_.survives(random_.between(0, 70), work);
    } else {
      try {
        work();
      } catch (const Interrupted&) {
        ended = false;
      }
    }
    disturbed_ += ended ? 0 : 1;
    return ended;
  }

  /// A command that did not end may or may not have got as far as its hold.
  void gain(const Shape& shape, bool ended, bool complete = true) {
    if (ended) held()[shape] |= complete;
    if (const Held now = listed(); now.contains(shape)) held()[shape] |= now.at(shape);
  }

  void solve() {
    gain(shape_, attempt([&](const Solver& solver) { solver.solve(shape_); }));
  }

  void search() {
    if (!shape_.is_box()) return solve();
    const SearchBudget budget{.fewest_rows = shape_.rows(),
                              .most_rows = shape_.rows(),
                              .positions = static_cast<double>(shape_.size().value() - 1),
                              .keeps_tables = random_.between(0, 2) == 0,
                              .proves = random_.between(0, 2) == 0};
    std::filesystem::remove(path() / "search/journal");  // So that it always has work to do.
    const bool ended = attempt([&](const Solver& solver) { solver.search(budget, {}); });
    const storage::Store store(path());
    for (const storage::Hold& hold : store.manifest().holds) {
      if (hold.shape.frame() != shape_.frame()) continue;
      if (ended && shape_.contains(hold.shape)) REQUIRE(hold.holder == Holder::User);
      if (budget.keeps_tables) gain(hold.shape, false);
    }
    if (budget.keeps_tables) gain(shape_, ended);
  }

  bool choose_held() {
    if (held().empty()) return false;
    shape_ = std::next(held().begin(), random_.bits() % held().size())->first;
    return true;
  }

  void drop() {
    if (!choose_held()) return solve();
    const bool ended = attempt([&](const Solver& solver) { solver.drop(shape_); });
    if (ended || !listed().contains(shape_)) held().erase(shape_);
  }

  void cut() {
    if (!choose_held() || !shape_.is_box()) return solve();
    int cols = shape_.cols() - random_.between(1, 3);
    if (cols < shape_.rows()) cols = 0;
    const std::vector<Shape> named = Solver(path()).drop(shape_, {cols, true}).shapes;
    const bool ended = attempt([&](const Solver& solver) { solver.drop(shape_, {cols}); });
    if (!ended && listed().contains(shape_)) return;
    const bool was_complete = held().at(shape_);
    for (const Shape& shape : named) {
      REQUIRE((shape.frame() == shape_.frame() && shape.cols() > cols));
      held().erase(shape);
    }
    if (cols > 0) gain(shape_.cut_to(cols), true, was_complete);
  }

  void copy() {
    const std::filesystem::path from = dirs_[1 - side_].path();
    Held wanted = held_[1 - side_];
    if (wanted.empty()) return solve();
    std::vector<Shape> named;
    if (storage::Store(from).find(shape_)) {
      named = {shape_};
      wanted = {{shape_, true}};
    }
    const bool ended = attempt([&](const Solver& solver) { solver.copy(from, named); });
    for (const auto& [shape, complete] : wanted) gain(shape, ended, complete);
    if (!named.empty()) return;
    const storage::Store source(from);
    for (const storage::Hold& hold : source.manifest().holds) gain(hold.shape, ended, false);
  }

  void compare() {
    const Held now = listed();
    Workspace workspace(path(), kResources);
    const storage::Store store(path());
    REQUIRE(now.size() == held().size());
    for (auto& [shape, complete] : held()) {
      CAPTURE(shape.lengths());
      REQUIRE(now.contains(shape));
      REQUIRE(now.at(shape) >= std::exchange(complete, now.at(shape)));
      if (!complete) {
        // What was begun loses none of its progress. It may lie uncounted in another table.
        const Rank all = View::sieved_part(shape).size().value();
        const Rank solved = store.find(shape) ? all : std::min(store.solved(shape.frame()), all);
        REQUIRE(solved >= std::exchange(progress_[side_][shape], solved));
        continue;
      }
      const Position position(shape.lengths());
      const Answer answer = workspace.query(position);
      REQUIRE(answer.source == Source::Store);
      REQUIRE(answer.winning_moves == textbook(shape).winning_moves(position.rows()));
      REQUIRE(store.find(shape).value().tally(kResources) == expected_tally(shape));
    }
    std::erase_if(progress_[side_], [&](const auto& entry) { return !now.contains(entry.first); });

    const storage::Manifest& manifest = store.manifest();
    if (manifest.tables.empty()) return;
    for (const auto& [id, record] : manifest.tables) {
      REQUIRE(store.table(id)->solved() <= manifest.needed(id, [](const auto&) { return true; }));
    }
    std::set<std::pair<Shape, Holder>> complete;
    for (const storage::Hold& hold : manifest.holds) {
      if (hold.tally) REQUIRE(complete.emplace(hold.shape, hold.holder).second);
    }
    guests_seen_ += std::ranges::count_if(
        manifest.holds, [&](const auto& hold) { return manifest.is_guest(hold); });
    const CheckReport report = [](const CheckResult& result) { REQUIRE(result.passed); };
    check_bytes(workspace, report);
    check_all(workspace, report);
  }

  void empty_the_store() {
    const Solver solver(path(), kResources);
    solver.solve({2, 2});
    while (!solver.info().shapes.empty()) solver.drop(solver.info().shapes.back().shape);
    CHECK(storage::Store(path()).block_bytes() == 0);
    CHECK_FALSE(std::filesystem::exists(path() / "shard-0/reserve"));
  }

  FaultySystem system_;
  Random random_;
  TempDir dirs_[2];
  Held held_[2];
  std::map<Shape, Rank> progress_[2];
  int side_ = 0;
  Shape shape_{1, 1};
  int disturbed_ = 0;
  std::ptrdiff_t guests_seen_ = 0;
};

}  // namespace

TEST_CASE("what the user holds stays until they drop it") {
  HoldsModel(GENERATE(1, 2)).run(120);
}

TEST_CASE("it does so in many stores", "[.][long]") {
  for (int seed = 100; seed < 130; ++seed) {
    CAPTURE(seed);
    HoldsModel(seed).run(300);
  }
}

TEST_CASE("a released store stays whole wherever its first change is killed") {
  const std::string name = GENERATE("format-1", "format-1-sharded", "format-1-stopped-drop",
                                    "format-2", "format-2-stopped-search", "format-3");
  const std::filesystem::path fixture = std::filesystem::path(CHOMP_FIXTURES) / name;
  const storage::Store released(fixture);
  FaultySystem system;
  system.skip_syncs = true;
  for (int changes = 0, ended = 0; ended == 0; ++changes) {
    CAPTURE(name, changes);
    const TempDir dir;
    std::filesystem::copy(fixture, dir.path(), std::filesystem::copy_options::recursive);
    ended += system.survives(changes, [&] { Workspace(dir.path(), kResources).solve({2, 60}); });
    const storage::Store store(dir.path());
    for (const storage::Hold& hold : released.manifest().holds) {
      if (released.manifest().format < 3) REQUIRE(hold.holder == Holder::User);
      // A write completes a hold whose positions are all solved.
      const auto is_same = [&](storage::Hold now) {
        if (!hold.tally) now.tally.reset();
        return now == hold;
      };
      REQUIRE(std::ranges::count_if(store.manifest().holds, is_same) == 1);
      REQUIRE(p_ranks(*store.table(hold.table)) == p_ranks(*released.table(hold.table)));
    }
    Workspace workspace(dir.path(), kResources);
    REQUIRE(workspace.solve({2, 60}).tally(kResources) == expected_tally({2, 60}));
    REQUIRE(workspace.store().manifest().format == 3);
  }
}
