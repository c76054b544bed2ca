#include "library/search/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/prove.hpp"
#include "library/search/search_tables.hpp"
#include "library/tables/openings.hpp"
#include "solver/machine/limits.hpp"
#include "storage/proof_mark.hpp"

namespace chomp {
namespace {

using storage::Journal;
using Clock = std::chrono::steady_clock;

class Search {
 public:
  /// It is the store's writer throughout, so nothing else can cut a table under it.
  Search(Workspace& workspace, storage::StoreWriter& writer, const SearchBudget& budget,
         const std::function<void(const SearchedBoard&)>& report)
      : workspace_(workspace),
        store_(writer.store()),
        budget_(budget),
        report_(report),
        journal_(store_.path(), workspace.resources()),
        tables_(writer, budget, workspace.resources()),
        monitor_(workspace.replace_monitor([this](const Progress& progress) {
          progress_ = progress;
          heed();
        })) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { workspace_.replace_monitor(std::move(monitor_)); }

  std::vector<SearchReach> run() {
    report_journal();
    if (budget_.keeps_tables) tables_.hand_over();
    std::multiset<int> turns;  // The rows of each last round so far.
    // The plan is made anew after each step, since the estimates are never exact.
    while (true) {
      SearchPlan plan = plan_search(workspace_, journal_, budget_left());
      for (const SearchReach& reach : plan.reaches) {
        if (!plan.goes_on_with(reach.box.rows)) tables_.release_unless_larger(reach.box.rows);
      }
      const std::optional<SearchPlan::Step> step = plan.next(turns);
      if (!step || seconds_left() <= 0) {
        tables_.remark_on_larger();
        return std::move(plan.reaches);
      }
      tables_.make_room(*step);
      // However wrong an estimate is, the rows that still wait for their turn get their share.
      step_deadline_ = seconds_spent() + seconds_left() / plan.rows_waiting(turns, step->box.rows);
      if (!step->is_early_round) turns.insert(step->box.rows);
      // The next round starts from nothing again, and so checks this one.
      if (solve(step->box) && step->is_early_round) tables_.release(step->box.rows);
    }
  }

 private:
  class TimeIsUp : public std::exception {};

  [[nodiscard]] double seconds_spent() const {
    return std::chrono::duration<double>(Clock::now() - started_).count();
  }
  [[nodiscard]] double seconds_left() const { return seconds_allowed_ - seconds_spent(); }

  /// Every phase calls it often. It throws if the caller or the clock says stop.
  void heed() const {
    if (monitor_) monitor_(progress_);
    if (is_timed_ && seconds_spent() >= step_deadline_) throw TimeIsUp();
  }

  void report_journal() {
    for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
      for (const SearchedBoard& solved : journal_.boards(rows)) {
        if (solved.board.cols > done_to(journal_, budget_, rows)) break;
        if (!is_within_positions(solved.board, budget_)) break;
        report_(solved);
        if (solved.board.cols % 1024 == 0) heed();
      }
    }
    // However long the journal is, each run gets further.
    seconds_allowed_ = std::max(budget_.seconds, seconds_spent() + budget_.seconds / 2);
  }

  [[nodiscard]] SearchBudget budget_left() const {
    SearchBudget left = budget_;
    left.seconds = std::max(0.0, seconds_left());
    left.disk = tables_.disk_left();
    return left;
  }

  /// Returns false if the time ran out. The boards that were complete by then are in the journal.
  bool solve(Box box) {
    const Holder holder = budget_.keeps_tables ? Holder::User : Holder::Search;
    const Watcher read_finished = [&](const std::shared_ptr<const Table>& table) {
      const std::optional<View> finished = view_below(table, table->solved(), box);
      if (finished && !budget_.proves) read_boards(*finished);
    };
    is_timed_ = true;
    try {
      if (budget_.proves) prove_what_is_stored(box);
      const View view = workspace_.solve_own_table(box, holder, read_finished);
      budget_.proves ? prove_boards(view) : read_boards(view);
    } catch (const TimeIsUp&) {
      is_timed_ = false;
    }
    tables_.forget_narrower_holds(box.rows);
    return std::exchange(is_timed_, false);
  }

  /// The widest board within `box` that has all its ranks below `end`.
  static std::optional<View> view_below(const std::shared_ptr<const Table>& table, Rank end,
                                        Box box) {
    box.cols = std::min(box.cols, table->frame().widest_within(end));
    return box.cols >= box.rows ? std::optional(View(table, box)) : std::nullopt;
  }

  /// Otherwise a machine that is slower than its estimate would spend each run on widening.
  void prove_what_is_stored(Box box) {
    if (!store_.manifest().tables.contains(box.rows)) return;
    const auto table = store_.table(box.rows);
    if (const auto view = view_below(table, table->solved(), box)) prove_boards(*view);
  }

  /// A proof may take several runs. Each reads the boards that are proved so far.
  void prove_boards(const View& view) {
    const Box box = view.shape().bounds();
    const auto read_proved = [&] {
      const Rank proved = storage::read_proof_mark(store_, box.rows).proved;
      if (const auto start = view_below(view.table(), proved, box)) read_boards(*start);
    };
    read_proved();
    try {
      require_proof(view);
    } catch (const TimeIsUp&) {
      read_proved();
      throw;
    }
    read_boards(view);
  }

  void require_proof(const View& view) const {
    const auto fault = prove(store_, *view.table(), view.part().size().value(),
                             ProofStart::WhereProved, workspace_.resources())
                           .fault;
    if (!fault) return;
    throw StoreError(fmt::format("the table of {} is wrong: {}. Search again with a new --db",
                                 to_string(view.shape()), *fault));
  }

  /// Adds the boards up to that of `view` to the journal, and reports them. It can be stopped only
  /// after the first batch, so that a solve that is stopped still gives up its last boards.
  void read_boards(const View& view) {
    constexpr std::chrono::milliseconds kBatchTime(100);
    const Box box = view.shape().bounds();
    const int first = done_to(journal_, budget_, box.rows) + 1;
    if (first > box.cols) return;
    // A monitor would take each of these scans for a new activity.
    const Resources quiet{workspace_.resources().threads, workspace_.resources().memory};
    require_agreement(*view.table());
    const Openings found = openings(view, quiet, first > box.rows ? first : 1);
    for (Box board{box.rows, first}; board.cols <= box.cols;) {
      if (board.cols > first) heed();
      std::vector<SearchedBoard> batch;
      for (const auto end = Clock::now() + kBatchTime;
           board.cols <= box.cols && (batch.empty() || Clock::now() < end); ++board.cols) {
        const auto earlier = batch.empty() ? journal_.boards(box.rows).first(board.cols - box.rows)
                                           : std::span<const SearchedBoard>(batch);
        const Tally tally = board == box && view.is_counted() && !budget_.proves
                                ? view.tally(quiet)
                                : tally_of(view.table(), board, earlier, quiet);
        batch.push_back({board, found[board], tally.count, tally.digest});
      }
      enter(batch);
      std::ranges::for_each(batch, report_);
    }
  }

  /// The journal may have the first of them already, from a search that did not prove them.
  void enter(std::span<const SearchedBoard> batch) {
    const Box last = batch.back().board;
    const auto listed = journal_.boards(last.rows);
    for (; !batch.empty() && batch[0].board.cols <= journal_.complete_to(last.rows);
         batch = batch.subspan(1)) {
      if (batch[0] == listed[batch[0].board.cols - last.rows]) continue;
      throw StoreError(fmt::format("the journal is wrong about {}: search again with a new --db",
                                   to_string(batch[0].board)));
    }
    journal_.add(batch);
    if (budget_.proves) journal_.add_proved(last);
  }

  /// A box has the tally of the one before it, and that of one more slice. A square's is different.
  /// A proof covers only the values, so with one the tally that the solver noted is not trusted.
  [[nodiscard]] Tally tally_of(const std::shared_ptr<const Table>& table, Box board,
                               std::span<const SearchedBoard> earlier,
                               const Resources& resources) const {
    const bool follows = board.cols > board.rows + 1;
    const Rank end = follows ? box_size(board).value() : View::sieved_part(board).size().value();
    const std::optional<Tally> noted = table->known_tally(end);
    const auto read = [&] {
      if (!follows) return tally_in(*table, {0, end}, resources);
      return tally_in(*table, {box_size(earlier.back().board).value(), end}, resources) +=
             Tally{earlier.back().p_positions, earlier.back().digest};
    };
    const Tally tally = noted && !budget_.proves ? *noted : read();
    if (tally != noted.value_or(tally)) {
      throw StoreError(fmt::format(
          "the count or digest of {} is not that of its values: search again with a new --db",
          to_string(board)));
    }
    return follows ? tally : View(table, board, {tally}).tally(resources);
  }

  /// A solve from nothing passes the boards of the journal, and so checks them for free.
  void require_agreement(const Table& table) const {
    for (const auto& [board, moves, count, digest] : journal_.boards(table.rows())) {
      const Tally tally{count, digest};
      const auto again = table.known_tally(box_size(board).value());
      if (board.cols == board.rows || again.value_or(tally) == tally) continue;
      throw StoreError(fmt::format(
          "{} has the digest {} now, but {} in the journal, so one of the two solves is wrong: "
          "search again with a new --db",
          to_string(board), format_digest(again->digest), format_digest(tally.digest)));
    }
  }

  const Clock::time_point started_ = Clock::now();
  Workspace& workspace_;
  const storage::Store& store_;
  const SearchBudget& budget_;
  const std::function<void(const SearchedBoard&)>& report_;
  Journal journal_;
  SearchTables tables_;
  double seconds_allowed_ = 0;
  double step_deadline_ = 0;
  bool is_timed_ = false;  // Giving a table back is finished, whatever the time.
  Progress progress_{"searching"};
  Monitor monitor_;  // The caller's.
};

}  // namespace

std::vector<SearchReach> search(Workspace& workspace, const SearchBudget& budget,
                                const std::function<void(const SearchedBoard&)>& report) {
  std::vector<SearchReach> reaches;
  workspace.write([&](storage::StoreWriter& writer) {
    writer.start();
    reaches = Search(workspace, writer, budget, report).run();
  });
  return reaches;
}

SearchPlan plan_search(const Workspace& workspace, SearchBudget budget) {
  if (std::isinf(budget.disk)) budget.disk = static_cast<double>(free_disk(workspace.store_path()));
  return plan_search(workspace, Journal(workspace.store_path(), workspace.resources()), budget);
}

}  // namespace chomp
