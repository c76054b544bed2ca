// The whole life of a store: hundreds of random steps, with a comparison against the reference
// solver after each. Every way of writing a store belongs among the steps.
//
//     build/release/tests/chomp_tests '[long]'      runs many more lives, and longer ones
#include <future>
#include <set>

#include "chomp/chomp.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/check.hpp"
#include "library/cluster/joint_solve.hpp"
#include "library/search/search.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "solver/sieve/gpu/gpu_backend.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/emulated_card.hpp"
#include "tests/support/faulty_system.hpp"
#include "tests/support/thread_cluster.hpp"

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

bool is_right_or_dropped(const Table& table) {
  try {
    return is_right(table);
  } catch (const StoreError& error) {
    REQUIRE_THAT(error.what(), mentions("was dropped"));
    return true;
  }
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
                               {"drop", &Life::drop},
                               {"search", &Life::search},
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
    CHECK(drops_ > 1);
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
    if (random_.between(0, 3) == 0) {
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
    Byproducts byproducts;
    if (EmulatedCard card; gpu_ && shape_.is_box()) {
      byproducts = gpu::solve(card, part, table.get(), *gpu_, monitor);
    } else {
      extend(*table, part.cols, tuning_, monitor);
    }
    writer.complete(shape_, View(table, shape_, byproducts).tally(kResources));
  }

  bool survives(int changes, const std::function<void()>& work) {
    const bool ended = system_.survives(changes, work);
    kills_ += ended ? 0 : 1;
    return ended;
  }

  /// The shapes of that frame that the store holds, by width.
  [[nodiscard]] std::set<Shape> held_of(const Shape& frame) const {
    std::set<Shape> shapes;
    const storage::Store store(dir_.path());
    for (const storage::Hold& hold : store.manifest().holds) {
      if (hold.shape.frame() == frame) shapes.insert(hold.shape);
    }
    return shapes;
  }

  /// Returns whether `work` came to its end, if the disk fills after that many writes.
  bool finds_room(int writes, const std::function<void()>& work) {
    system_.write_error = random_.between(0, 1) == 0 ? ENOSPC : EDQUOT;
    system_.writes_until_error = writes;
    const int before = full_disks_;
    try {
      work();
    } catch (const StoreError& error) {
      REQUIRE_THAT(error.what(), mentions("the disk is full"));
      ++full_disks_;
    }
    system_.writes_until_error = -1;
    return full_disks_ == before;
  }

  void read_beside(const std::function<void()>& work, bool may_drop) const {
    auto writing = std::async(std::launch::async, work);
    while (writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      for (const auto& table : storage::Store(dir_.path()).tables()) {
        REQUIRE((may_drop ? is_right_or_dropped(*table) : is_right(*table)));
      }
    }
    writing.get();
  }

  /// Runs `work` with a kill, a full disk or a reader. Returns whether it came to its end.
  bool disturb(const std::function<void()>& work) {
    const int fate = random_.between(0, 4);
    if (fate < 2) return survives(random_.between(0, 90 * layout_.shards), work);
    if (fate == 2) return finds_room(random_.between(0, 30 * layout_.shards), work);
    read_beside(work, true);
    return true;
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
    const cluster::Options options{layout_.stripe_bits, tuning_.segment_size};
    REQUIRE(ThreadCluster(layout_.shards).run([&](cluster::Network& network) {
      cluster::solve_jointly(shape_.bounds(), dir_.path(), network, kResources, options, upkeep_);
    }) == 0);
    complete_.insert(shape_);
  }

  void resume() {
    const storage::Store store(dir_.path());
    for (const storage::Hold& hold : store.manifest().holds) {
      if (!hold.tally) shape_ = hold.shape;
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
    if (survives(random_.between(0, 60 * layout_.shards), [this] { write(); })) {
      complete_.insert(shape_);
    }
  }

  void fill_disk() {
    finds_room(random_.between(0, 20 * layout_.shards), [this] { solve(); });
  }

  void read_beside_writer() {
    // A shape that lay in another table may have been all that kept part of that one.
    const storage::Store store(dir_.path());
    const auto moves_out = [&](const storage::Hold& hold) {
      return hold.shape == shape_ && store.manifest().is_guest(hold);
    };
    read_beside([this] { write(); }, std::ranges::any_of(store.manifest().holds, moves_out));
    complete_.insert(shape_);
  }

  /// Whatever stops it, the table is either as it was or as was asked.
  void drop() {
    const Shape frame = shape_.frame();
    const std::set<Shape> before = held_of(frame);
    if (before.empty()) return solve();
    const Shape& widest = *before.rbegin();
    int cols = widest.cols() - random_.between(1, 4);
    if (cols < widest.rows() || random_.between(0, 3) == 0) cols = 0;
    const bool ended = disturb([&] { Solver(dir_.path(), kResources).drop(widest, {cols}); });

    const std::set<Shape> after = held_of(frame);
    if (!ended && after == before) return;
    ++drops_;
    REQUIRE((after.empty() ? 0 : after.rbegin()->cols()) == cols);
    std::erase_if(complete_, [&](const Shape& shape) {
      return shape.frame() == frame && shape.cols() > cols;
    });
  }

  void search() {
    if (!shape_.is_box() || solved_.empty()) return solve();
    const int rows = shape_.rows();
    const Shape frame = shape_.frame();
    const SearchBudget budget{.fewest_rows = rows,
                              .most_rows = rows,
                              .positions = static_cast<double>(shape_.size().value() - 1),
                              .keeps_tables = random_.between(0, 4) == 0};
    std::vector<SearchedBoard> found;
    const auto work = [&] {
      found.clear();
      Workspace workspace(dir_.path(), kResources);
      chomp::search(workspace, budget, [&](const SearchedBoard& board) { found.push_back(board); });
    };
    if (!disturb(work)) return;

    work();  // This time from the journal alone.
    REQUIRE(std::ssize(found) == shape_.cols() - rows + 1);
    for (int cols = rows; const auto& [board, openings, count, digest] : found) {
      REQUIRE(board == Box{rows, cols++});
      REQUIRE(Tally{count, digest} == expected(board));
      REQUIRE(openings == textbook_for(frame).winning_moves(Position::rectangle(board).rows()));
    }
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

  // The model: a table shrinks only as far as no hold needs it, a shape is forgotten only when it
  // is dropped, and every value is right. holds_test.cpp follows the holds themselves more closely.

  void compare_with_model() {
    storage::Store store(dir_.path());
    const storage::Manifest& manifest = store.manifest();
    const auto tables = store.tables();
    for (auto& [frame, end] : solved_) {
      const auto id = manifest.table_of(frame);
      const Rank needed = id ? manifest.needed(*id, [](const auto&) { return true; }) : 0;
      if (needed < end) cut_since_old_reader_.insert(frame);
      end = std::min(end, needed);
      REQUIRE(store.solved(frame) >= end);
      REQUIRE(store.solved(frame) <= needed);
    }
    for (const auto& table : tables) {
      solved_[table->frame()] = table->solved();
      REQUIRE(is_right(*table));
    }
    std::set<Shape> listed;
    for (const storage::Hold& hold : manifest.holds) {
      if (!hold.tally) continue;
      REQUIRE(*hold.tally == expected(hold.shape));
      if (hold.holder == Holder::User) listed.insert(hold.shape);
    }
    REQUIRE(std::ranges::includes(listed, complete_));
    complete_ = listed;

    // A reader from long ago still sees its part, and a writer would raise no alarm.
    if (old_reader_) {
      const bool was_cut = cut_since_old_reader_.contains(old_reader_->frame());
      REQUIRE((was_cut ? is_right_or_dropped(*old_reader_) : is_right(*old_reader_)));
    }
    if (tables.empty()) return;
    if (random_.between(0, 20) == 0) {
      old_reader_ = tables[random_.bits() % tables.size()];
      cut_since_old_reader_.clear();
    }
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
  std::optional<gpu::Settings> gpu_;  // If a box is solved on the emulated GPU.
  storage::Upkeep upkeep_;

  std::map<Shape, Rank> solved_;  // By frame.
  std::set<Shape> complete_;
  std::shared_ptr<const Table> old_reader_;
  std::set<Shape> cut_since_old_reader_;  // Frames.
  int drops_ = 0;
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
