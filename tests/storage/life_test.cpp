// The whole life of a store: hundreds of random steps, with a comparison against the reference
// solver after each. Every way of writing a store belongs among the steps.
//
//     build/release/tests/chomp_tests '[long]'      runs many more lives, and longer ones
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <future>
#include <set>

#include "apps/mpi/joint_solve.hpp"
#include "chomp/chomp.hpp"
#include "proof/check.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "solver/sieve/gpu/gpu_backend.hpp"
#include "storage/store.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/emulated_card.hpp"
#include "tests/support/faulty_system.hpp"
#include "tests/support/thread_cluster.hpp"
#include "workspace/workspace.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

/// The widest shape of each table. From the width of its number of rows on, each is stored as it
/// is.
const Shape kWidest[] = {{1, 90},
                         {2, 70},
                         {3, 36},
                         {4, 22},
                         {5, 16},
                         {6, 13},
                         {7, 11},
                         {8, 10},
                         {9, 9},
                         Position({30, 30, 4, 2, 1}),
                         Position({40, 7, 7, 3, 2, 1, 1, 1}),
                         Position({20, 20, 20, 3})};

const reference::Textbook& textbook_for(const Shape& frame) {
  return textbook(*std::ranges::find(kWidest, frame, &Shape::frame));
}

/// Whether `table` lists exactly the reference solver's P-positions, as far as it is solved.
bool is_right(const Table& table) {
  static const std::map<Shape, std::vector<Rank>> all = [] {
    std::map<Shape, std::vector<Rank>> lists;
    for (const Shape& shape : kWidest) lists[shape.frame()] = textbook(shape).p_positions();
    return lists;
  }();
  const std::vector<Rank>& ranks = all.at(table.frame());
  return p_ranks(table) ==
         std::vector(ranks.begin(), std::lower_bound(ranks.begin(), ranks.end(), table.solved()));
}

class Life {
 public:
  Life(std::uint64_t seed, int shards)
      : random_(seed),
        layout_(shards == 1 ? Layout{} : Layout{shards, random_.between(5, 9)}),
        solver_(dir_.path(), {2}) {
    system_.skip_syncs = true;
  }

  void run(int steps) {
    using Step = std::pair<const char*, void (Life::*)()>;
    constexpr Step kSteps[] = {{"solve", &Life::solve},
                               {"solve by the library", &Life::solve_by_library},
                               {"solve on nodes", &Life::solve_on_nodes},
                               {"resume", &Life::resume},
                               {"interrupt", &Life::interrupt},
                               {"kill", &Life::kill},
                               {"kill", &Life::kill},
                               {"fill the disk", &Life::fill_disk},
                               {"read beside a writer", &Life::read_beside_writer},
                               {"query", &Life::query},
                               {"check", &Life::check}};
    for (int number = 0; number < steps; ++number) {
      // The first steps kill the making of the store.
      const auto [name, step] = kSteps[number < 3 ? 5 : random_.bits() % std::size(kSteps)];
      choose_solve();
      CAPTURE(number, name, shape_.lengths());
      REQUIRE_NOTHROW((this->*step)());
      REQUIRE_NOTHROW(compare_with_model());
    }
    CHECK(solved_.size() == std::size(kWidest));
    CHECK(kills_ > steps / 50);
    CHECK(full_disks_ > 0);
  }

 private:
  /// Mostly a shape that widens its table a little, and sometimes one that is solved already.
  void choose_solve() {
    const Shape& widest = kWidest[random_.bits() % std::size(kWidest)];
    const auto known = solved_.find(widest.frame());
    const int width = known == solved_.end() ? 0 : widest.widest_within(known->second);
    shape_ = widest.cut_to(std::max(width + random_.between(-1, 3), widest.rows()));
    const int segment_size = 4 + static_cast<int>(*shape_.size()) / random_.between(4, 40);
    tuning_ = random_.between(0, 3) > 0 ? starved(segment_size) : tuning_with(segment_size, 3);
    gpu_.reset();
    if (random_.between(0, 3) == 0 && shape_.is_box()) {
      gpu_ = gpu_settings(std::bit_width(tuning_.segment_size), random_.between(0, 3));
    }
    upkeep_ = {.verified_bytes = random_.between(0, 1) == 0 ? 0U : 1U << 30U,
               .few_files = random_.bits() % 12,
               .merged_files = 2 + random_.bits() % 4,
               .large_bytes = 1200U << random_.bits() % 4};
  }

  void write(const Monitor& monitor = {}) const {
    storage::Store store(dir_.path());
    storage::StoreWriter writer(store, layout_, upkeep_);
    const auto table = writer.begin(shape_);
    const Box part = View::sieved_part(shape_).bounds();
    Findings findings;
    if (EmulatedCard card; gpu_) {
      findings = gpu::solve(card, part, table.get(), *gpu_, monitor);
    } else {
      extend(*table, part.cols, tuning_, monitor);
    }
    writer.complete(shape_, View(table, shape_, findings).tally(kResources));
  }

  // The steps.

  void solve() {
    write();
    complete_.insert(shape_);
  }

  void solve_by_library() {
    if (solved_.empty()) return solve();  // The library would make a store of one shard.
    const Summary summary = solver_.solve_within(
        Position((random_.between(0, 1) == 0 ? shape_ : shape_.transposed()).lengths()));
    REQUIRE(Tally{summary.p_positions, summary.digest} == expected_tally(shape_));
  }

  void solve_on_nodes() {
    if (!shape_.is_box()) return solve();
    const mpi::JointOptions options{layout_.stripe_bits, tuning_.segment_size, 1, upkeep_};
    REQUIRE(ThreadCluster(layout_.shards).run([&](cluster::Network& network) {
      mpi::solve_jointly(shape_.bounds(), dir_.path(), network, kResources, options);
    }) == 0);
    complete_.insert(shape_);
  }

  void resume() {
    const storage::Store store(dir_.path());
    for (const auto& [shape, table, tally] : store.manifest().records) {
      if (!tally) shape_ = shape;
    }
    tuning_.segment_size += *shape_.size() / 40;
    solve();
  }

  void interrupt() {
    int reports_left = random_.between(0, 6);
    try {
      write([&](const Progress&) {
        if (reports_left-- == 0) throw Interrupted("stop");
      });
      complete_.insert(shape_);
    } catch (const Interrupted&) {
      // What the store has kept is compared like anything else.
    }
  }

  void kill() {
    const int changes = random_.between(0, 60 * layout_.shards);
    const pid_t child = fork();
    if (child == 0) {
      system_.changes_until_kill = changes;
      try {
        write();
      } catch (...) {
        _exit(1);
      }
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (status == 0) complete_.insert(shape_);
    REQUIRE((status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)));
    kills_ += status == 0 ? 0 : 1;
  }

  void fill_disk() {
    system_.write_error = random_.between(0, 1) == 0 ? ENOSPC : EDQUOT;
    system_.writes_until_error = random_.between(0, 20 * layout_.shards);
    try {
      solve();
    } catch (const StoreError& error) {
      REQUIRE_THAT(error.what(), mentions("the disk is full"));
      ++full_disks_;
    }
    system_.writes_until_error = -1;
  }

  void read_beside_writer() {
    auto writing = std::async(std::launch::async, [this] { write(); });
    while (writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      for (const auto& table : storage::Store(dir_.path()).tables()) REQUIRE(is_right(*table));
    }
    writing.get();
    complete_.insert(shape_);
  }

  void query() {
    for (int i = 0; i < 10; ++i) {
      const reference::Numbering numbering(shape_.lengths());
      const Position position(numbering.position(1 + random_.bits() % (numbering.count() - 1)));
      const Answer answer = solver_.query(position);
      REQUIRE(answer.winning_moves == textbook_for(shape_.frame()).winning_moves(position.rows()));
      if (complete_.contains(shape_)) REQUIRE(answer.source == Source::Store);
    }
  }

  void check() {
    if (solved_.empty()) return;
    const CheckReport report = [](const CheckResult& result) { REQUIRE(result.passed); };
    const Workspace workspace(dir_.path());
    check_bytes(workspace, report);
    check_all(workspace, report);
  }

  // The model: no table ever shrinks, no shape is ever forgotten, and every value is right.

  void compare_with_model() {
    storage::Store store(dir_.path());
    const auto tables = store.tables();
    REQUIRE(tables.size() >= solved_.size());
    for (const auto& table : tables) {
      REQUIRE(table->solved() >= std::exchange(solved_[table->frame()], table->solved()));
      REQUIRE(is_right(*table));
    }
    std::set<Shape> listed;
    for (const auto& [shape, table, tally] : store.manifest().records) {
      if (!tally) continue;
      REQUIRE(*tally == expected(shape));
      listed.insert(shape);
    }
    REQUIRE(std::ranges::includes(listed, complete_));
    complete_ = listed;

    // An older release reads the manifest first, and must stop there once any table is a shape's.
    if (!tables.empty()) {
      const bool has_shapes =
          !std::ranges::all_of(tables, [](const auto& table) { return table->frame().is_box(); });
      std::ifstream manifest(storage::Manifest::path_in(dir_.path()));
      const std::string text(std::istreambuf_iterator<char>(manifest), {});
      REQUIRE_THAT(text, mentions(has_shapes ? "\"format\":2" : "\"format\":1"));
    }

    // A reader from long ago still sees its part, and a writer would raise no alarm.
    if (old_reader_) REQUIRE(is_right(*old_reader_));
    if (tables.empty()) return;
    if (random_.between(0, 20) == 0) old_reader_ = tables[random_.bits() % tables.size()];
    storage::Store again(dir_.path());
    const storage::StoreWriter writer(again, layout_, upkeep_);
  }

  static Tally expected(const Shape& shape) {
    static std::map<Shape, Tally> known;
    if (!known.contains(shape)) known[shape] = expected_tally(shape);
    return known[shape];
  }

  FaultySystem system_;
  TempDir dir_;
  Random random_;
  Layout layout_;
  Solver solver_;  // It lives as long as the store, like a notebook's.

  Shape shape_{1, 1};
  Tuning tuning_;
  std::optional<gpu::Settings> gpu_;  // If the solve is on the emulated GPU.
  storage::Upkeep upkeep_;

  std::map<Shape, Rank> solved_;  // By frame.
  std::set<Shape> complete_;
  std::shared_ptr<const Table> old_reader_;
  int kills_ = 0;
  int full_disks_ = 0;
};

}  // namespace

TEST_CASE("a store stays right and raises no alarm over a long life") {
  const int shards = GENERATE(1, 3);
  CAPTURE(shards);
  Life(shards, shards).run(200);
}

TEST_CASE("so do many stores, over longer lives", "[.][long]") {
  for (int seed = 100; seed < 108; ++seed) {
    CAPTURE(seed);
    Life(seed, 1 + seed % 4).run(600);
  }
}
