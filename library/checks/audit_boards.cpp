// The tables that mostly go by board: openings, and values such as counts.
#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/auditor.hpp"
#include "library/checks/true_values.hpp"
#include "library/tables/grundy.hpp"
#include "library/tables/openings.hpp"
#include "library/tables/p_positions.hpp"
#include "solver/core/theorems.hpp"

namespace chomp {
namespace {

/// Calls `visit` for each board within `shape` that the table should have had.
void for_each_left_out(const std::set<Box>& listed, const Shape& shape,
                       const std::function<void(Box)>& visit) {
  std::set<Box> mentioned;
  for (const Box board : listed) mentioned.insert(View::as_stored(board));
  const bool both_ways = mentioned.size() < listed.size();
  for (Box board{1, 1}; board.rows <= shape.rows(); ++board.rows) {
    for (board.cols = 1; shape.has_board(board); ++board.cols) {
      const Box stored = View::as_stored(board);
      const bool has_own_turn = board != stored && shape.has_board(stored);
      if (listed.contains(board) || (!both_ways && (has_own_turn || mentioned.contains(stored)))) {
        continue;
      }
      visit(board);
    }
  }
}

/// Those of the boards, as far as they can be had.
std::map<Box, std::vector<Bite>> true_openings(const std::set<Box>& boards, Workspace& workspace) {
  std::map<Box, std::vector<Bite>> truth;
  Openings last({0, 0});
  for (const Box board : largest_first(boards)) {
    try {
      auto moves = View::look_up(last, board);
      if (!moves) moves = winning_moves_by_theorem(Position::rectangle(board));
      if (!moves) last = openings(workspace.solve_in_memory(board), workspace.resources());
      truth[board] = moves ? *moves : last[board];
    } catch (const LimitError&) {
      continue;  // It is reported as unknown.
    }
  }
  return truth;
}

std::set<Box> boards_of(const std::vector<Listed>& lines) {
  std::set<Box> boards;
  for (const Listed& line : lines) {
    if (const Box* const board = std::get_if<Box>(&line.subject)) boards.insert(*board);
  }
  return boards;
}

}  // namespace

void audit_openings(Workspace& workspace, Auditor& auditor) {
  // The lines of one board may stand anywhere.
  std::vector<Listed> lines;
  for (auto batch = auditor.next_batch(); !batch.empty(); batch = auditor.next_batch()) {
    std::ranges::move(batch, std::back_inserter(lines));
  }
  std::map<Box, std::vector<const Listed*>> listing;
  for (const Listed& line : lines) {
    if (line.moves) {
      listing[std::get<Box>(line.subject)].push_back(&line);
    } else {
      auditor.report_no_claim(line);
    }
  }
  auditor.count_subjects(listing.size());

  const AuditOptions& options = auditor.options();
  const Openings all = options.complete ? openings(workspace.solve_in_memory(*options.complete),
                                                   workspace.resources())
                                        : Openings({0, 0});
  const std::set<Box> boards = boards_of(lines);
  const auto truth = true_openings(boards, workspace);
  for (const auto& [board, own] : listing) {
    if (const auto known = truth.find(board); known != truth.end()) {
      auditor.compare_moves(own, known->second);
    } else {
      auditor.report({Finding::Kind::Unknown, board, own.front()->line});
    }
  }
  for_each_left_out(boards, all.shape(), [&](Box board) {
    if (all[board].size() < options.min_moves) return;
    for (const Bite bite : all[board]) auditor.report({Finding::Kind::LeftOut, board, 0, bite});
  });
}

void audit_values(Workspace& workspace, TableKind kind, Auditor& auditor) {
  const std::optional<Shape>& complete = auditor.options().complete;
  BoardGrid<std::uint64_t> all({0, 0});
  if (complete && kind == TableKind::Values) {
    throw InputError("--complete is only for openings, positions, counts and Grundy values");
  }
  if (complete) {
    all = kind == TableKind::Grundy
              ? grundy_table(*complete, workspace.resources())
              : count_boards(workspace.solve_in_memory(*complete), workspace.resources());
  }
  std::set<Box> listed;
  for (auto batch = auditor.next_batch(); !batch.empty(); batch = auditor.next_batch()) {
    auditor.count_subjects(batch.size());
    if (complete) listed.merge(boards_of(batch));
  }
  for_each_left_out(listed, all.shape(), [&](Box board) {
    auditor.report(
        {Finding::Kind::LeftOut, board, 0, std::nullopt, "", std::to_string(all[board])});
  });
}

}  // namespace chomp
