// The tables that mostly go by board: openings, counts and Grundy values.
#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "chomp/error.hpp"
#include "proof/auditor.hpp"
#include "solver/core/theorems.hpp"
#include "surveys/grundy.hpp"
#include "surveys/openings.hpp"
#include "surveys/p_positions.hpp"
#include "workspace/workspace.hpp"

namespace chomp {
namespace {

/// In this order, the last box that was solved covers every later board that any of them covers.
std::vector<Box> largest_first(const std::set<Box>& boards) {
  std::vector<Box> ordered(boards.begin(), boards.end());
  std::ranges::sort(ordered, std::greater(), [](Box board) { return View::as_stored(board); });
  return ordered;
}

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

using Values = std::vector<std::optional<std::uint64_t>>;

/// `values_of` gives the true value for each line of a batch, if it can be had. `table_of` gives
/// those of all boards within a shape.
void audit_values(Auditor& auditor,
                  const std::function<Values(const std::vector<Listed>&)>& values_of,
                  const std::function<Boards<std::uint64_t>(const Shape&)>& table_of) {
  const auto& complete = auditor.options().complete;
  const auto all = complete ? table_of(*complete) : Boards<std::uint64_t>({0, 0});
  std::set<Box> listed;
  for (auto batch = auditor.next_batch(); !batch.empty(); batch = auditor.next_batch()) {
    auditor.count_subjects(batch.size());
    const Values values = values_of(batch);
    for (auto value = values.begin(); const Listed& line : batch) {
      if (const auto known = *value++; !known) {
        auditor.report({Finding::Kind::Unknown, line.subject, line.line});
      } else if (*known != line.value) {
        auditor.report({Finding::Kind::Wrong, line.subject, line.line, std::nullopt,
                        std::to_string(line.value), std::to_string(*known)});
      }
    }
    if (complete) listed.merge(boards_of(batch));
  }
  for_each_left_out(listed, all.shape(), [&](Box board) {
    auditor.report(
        {Finding::Kind::LeftOut, board, 0, std::nullopt, "", std::to_string(all[board])});
  });
}

}  // namespace

void audit_openings(Workspace& workspace, Auditor& auditor) {
  // The lines of one board may stand anywhere.
  std::vector<Listed> lines;
  for (auto batch = auditor.next_batch(); !batch.empty(); batch = auditor.next_batch()) {
    std::ranges::move(batch, std::back_inserter(lines));
  }
  std::map<Box, std::vector<const Listed*>> listing;
  for (const Listed& line : lines) listing[std::get<Box>(line.subject)].push_back(&line);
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

void audit_counts(Workspace& workspace, Auditor& auditor) {
  const auto table_of = [&](const Shape& shape) {
    return count_boards(workspace.solve_in_memory(shape), workspace.resources());
  };
  Boards<std::uint64_t> last({0, 0});
  const auto count_of = [&](const Subject& subject) -> std::optional<std::uint64_t> {
    try {
      if (const Position* const shape = std::get_if<Position>(&subject)) {
        return workspace.solve_in_memory(*shape).tally(workspace.resources()).count;
      }
      const Box board = View::as_stored(std::get<Box>(subject));
      if (board.rows == 0) return 0;  // A sequence may start with the board of no columns.
      if (!last.shape().has_board(board)) last = table_of(board);
      return last[board];
    } catch (const LimitError&) {
      return std::nullopt;
    }
  };
  const auto values_of = [&](const std::vector<Listed>& batch) {
    std::map<Subject, std::optional<std::uint64_t>> counts;
    for (const Box board : largest_first(boards_of(batch))) counts[board] = count_of(board);
    Values values;
    for (const Listed& line : batch) {
      if (!counts.contains(line.subject)) counts[line.subject] = count_of(line.subject);
      values.push_back(counts[line.subject]);
    }
    return values;
  };
  audit_values(auditor, values_of, table_of);
}

void audit_grundy_values(Workspace& workspace, Auditor& auditor) {
  const Resources& resources = workspace.resources();
  const auto values_of = [&](const std::vector<Listed>& batch) {
    Values values;
    std::vector<Position> in_reach;
    for (const Listed& line : batch) {
      try {
        const Position position = position_of(line.subject);
        require_grundy_value(position, resources);
        values.emplace_back(in_reach.size());
        in_reach.push_back(position);
      } catch (const LimitError&) {
        values.emplace_back();
      }
    }
    const std::vector<int> found = grundy_values(in_reach, resources);
    for (auto& value : values) {
      if (value) value = found[*value];
    }
    return values;
  };
  audit_values(auditor, values_of,
               [&](const Shape& shape) { return grundy_table(shape, resources); });
}

}  // namespace chomp
