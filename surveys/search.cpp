#include "surveys/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "chomp/error.hpp"
#include "solver/machine/limits.hpp"
#include "storage/store.hpp"
#include "surveys/openings.hpp"
#include "workspace/workspace.hpp"

namespace chomp {
namespace {

using storage::Journal;

class Search {
 public:
  Search(Workspace& workspace, const SearchBudget& budget,
         const std::function<void(const SolvedBoard&)>& report)
      : workspace_(workspace),
        budget_(budget),
        report_(report),
        journal_(workspace.create_store().path(), Journal::Mode::Write),
        bytes_before_(static_cast<double>(workspace.store().bytes())) {}

  std::vector<SearchPlan::Reach> run() {
    for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
      for (const SolvedBoard& solved : journal_.boards(rows)) {
        if (static_cast<double>(box_size(solved.board).value() - 1) > budget_.positions) break;
        report_(solved);
      }
      disown_complete_boxes(rows);
    }
    // The plan is made anew after each step, since the estimates are never exact.
    while (true) {
      SearchPlan plan = plan_search(workspace_, journal_, budget_left());
      if (give_back_idle_table(plan)) continue;
      if (plan.steps.empty()) return std::move(plan.reaches);
      solve(plan.steps.front().box);
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  class TimeIsUp : public std::exception {};

  [[nodiscard]] double seconds_left() const {
    return budget_.seconds - std::chrono::duration<double>(Clock::now() - started_).count();
  }

  [[nodiscard]] SearchBudget budget_left() const {
    const storage::Store& store = workspace_.store();
    const double kept =
        budget_.keeps_tables ? static_cast<double>(store.bytes()) - bytes_before_ : 0;
    SearchBudget left = budget_;
    left.seconds = std::max(0.0, seconds_left());
    left.disk = std::min(budget_.disk - kept, static_cast<double>(free_disk(store.path())));
    return left;
  }

  void solve(Box box) {
    borrow(box);
    try {
      const View solved = workspace_.solve(box, [&](const std::shared_ptr<const Table>& table) {
        const int cols = std::min(box.cols, table->held().cols());
        // The saving waits for this, and a signal is left to the solve.
        const Resources quiet{workspace_.resources().threads, workspace_.resources().memory};
        if (cols >= box.rows) read_boards(View(table, Box{box.rows, cols}), quiet);
        if (seconds_left() <= 0 && cols < box.cols) throw TimeIsUp();
      });
      read_boards(solved, workspace_.resources());
    } catch (const TimeIsUp&) {
      // The boards that were complete are in the journal.
    }
    give_back(box.rows);
  }

  /// Adds the boards up to that of `view` to the journal, and reports them.
  void read_boards(const View& view, const Resources& resources) {
    const Box box = view.shape().bounds();
    const int first = journal_.complete_to(box.rows) + 1;
    if (first > box.cols) return;
    const bool is_own = view.table()->frame() == view.shape().frame();
    if (is_own) require_agreement(*view.table());
    const Openings found = openings(view, resources, is_own && first > box.rows ? first : 1);
    std::vector<SolvedBoard> boards;
    for (Box board{box.rows, first}; board.cols <= box.cols; ++board.cols) {
      const auto earlier = boards.empty() ? journal_.boards(box.rows) : std::span(boards);
      const Tally tally = board == box && view.is_counted() ? view.tally(resources)
                          : is_own ? tally_of(view.table(), board, earlier, resources)
                                   : View::find({view.table()}, board).value().tally(resources);
      boards.push_back({board, tally, found[board]});
    }
    journal_.add(boards);
    std::ranges::for_each(boards, report_);
  }

  /// A box has the tally of the one before it, and that of one more slice. A square's is different.
  static Tally tally_of(const std::shared_ptr<const Table>& table, Box board,
                        std::span<const SolvedBoard> earlier, const Resources& resources) {
    const Rank end = box_size(board).value();
    if (board.cols <= board.rows + 1 || table->known_tally(end)) {
      return View(table, board).tally(resources);
    }
    return tally_in(*table, {box_size(earlier.back().board).value(), end}, resources) +=
           earlier.back().tally;
  }

  /// A solve from nothing passes the boards of the journal, and so checks them for free.
  void require_agreement(const Table& table) const {
    for (const auto& [board, tally, moves] : journal_.boards(table.rows())) {
      const auto again = table.known_tally(box_size(board).value());
      if (board.cols == board.rows || again.value_or(tally) == tally) continue;
      throw StoreError(fmt::format(
          "{} has the digest {} now, but {} in the journal, so one of the two solves is wrong: "
          "search again with a new --db",
          to_string(board), format_digest(again->digest), format_digest(tally.digest)));
    }
  }

  void borrow(Box box) {
    const storage::Store& store = workspace_.store();
    const Shape frame = Shape(box).frame();
    const std::vector<storage::ShapeRecord> listed = store.manifest().records_of(frame);
    storage::Loan loan{store.solved(frame), listed.empty() ? 0 : listed.back().shape.cols()};
    if (journal_.loans().contains(box.rows)) loan = journal_.loans().at(box.rows);
    if (std::ranges::count(listed, Shape(box), &storage::ShapeRecord::shape) == 0) {
      loan.added.insert(box.cols);
    }
    journal_.set_loan(box.rows, loan);
  }

  /// A box that a stopped search began, and that is complete now, is kept: someone wanted it.
  void disown_complete_boxes(int rows) {
    if (!journal_.loans().contains(rows)) return;
    storage::Loan loan = journal_.loans().at(rows);
    for (const auto& record : workspace_.store().manifest().records_of({rows, kMaxSide})) {
      if (record.tally) loan.added.erase(record.shape.cols());
    }
    journal_.set_loan(rows, loan);
  }

  /// Gives back one table that a stopped search left, if this one has no use for it.
  bool give_back_idle_table(const SearchPlan& plan) {
    for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
      const auto uses = [rows](const SearchPlan::Step& step) { return step.box.rows == rows; };
      if (!journal_.loans().contains(rows) || std::ranges::any_of(plan.steps, uses)) continue;
      give_back(rows);
      return true;
    }
    return false;
  }

  /// Cuts the table back to what it was, and to whatever others have solved in it since.
  void give_back(int rows) {
    const storage::Loan loan = journal_.loans().at(rows);
    const auto decide = [&](const storage::Store& store) {
      const Shape frame(rows, kMaxSide);
      storage::Cut cut{rows, loan.end, store.manifest().records_of(frame)};
      std::erase_if(cut.kept, [&](const storage::ShapeRecord& record) {
        return loan.added.contains(record.shape.cols());
      });
      for (const auto& [shape, table, tally] : cut.kept) {
        if (!tally && shape.cols() <= loan.widest) continue;
        cut.end = std::max(cut.end, View::sieved_part(shape).size().value());
      }
      // A box that was only begun is no longer listed once a wider one is complete.
      const int widest = cut.kept.empty() ? 0 : cut.kept.back().shape.cols();
      const Rank solved = store.solved(frame);
      if (loan.widest > widest && solved > 0) cut.kept.push_back({{rows, loan.widest}, rows});
      cut.end = cut.kept.empty() ? 0 : std::min(cut.end, solved);
      return cut;
    };
    if (!budget_.keeps_tables) workspace_.cut_back(decide);
    journal_.set_loan(rows, std::nullopt);
  }

  Workspace& workspace_;
  const SearchBudget& budget_;
  const std::function<void(const SolvedBoard&)>& report_;
  const Clock::time_point started_ = Clock::now();
  Journal journal_;
  const double bytes_before_;
};

}  // namespace

std::vector<SearchPlan::Reach> search(Workspace& workspace, const SearchBudget& budget,
                                      const std::function<void(const SolvedBoard&)>& report) {
  return Search(workspace, budget, report).run();
}

SearchPlan plan_search(const Workspace& workspace, SearchBudget budget) {
  if (std::isinf(budget.disk)) budget.disk = static_cast<double>(free_disk(workspace.store_path()));
  return plan_search(workspace, Journal(workspace.store_path(), Journal::Mode::Read), budget);
}

}  // namespace chomp
