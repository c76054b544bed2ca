#include "proof/audit.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "chomp/error.hpp"
#include "solver/core/theorems.hpp"
#include "surveys/openings.hpp"
#include "workspace/workspace.hpp"

namespace chomp {
namespace {

using Kind = Finding::Kind;
using Listing = std::map<Box, std::vector<ListedOpening>>;
using Truth = std::map<Box, std::vector<Bite>>;

/// The openings of the listed boards, as far as they can be had.
Truth solve_listed(const Listing& listing, Workspace& workspace) {
  // In this order, the last box that was solved covers every later board that any of them covers.
  std::multimap<Box, Box, std::greater<>> boards;
  for (const auto& [board, lines] : listing) boards.emplace(View::as_stored(board), board);
  Truth truth;
  Openings last({0, 0});
  for (const auto& [order, board] : boards) {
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

void compare_board(Box board, const std::vector<ListedOpening>& lines, std::vector<Bite> winning,
                   Convention convention, std::vector<Finding>& findings) {
  std::map<Bite, std::size_t> listed;
  for (const ListedOpening& line : lines) {
    if (!line.bite) continue;
    const int shift = convention.zero_based ? 1 : 0;
    const Bite bite{line.bite->row + shift, line.bite->col + shift};
    listed.emplace(convention.transposed ? bite.transposed() : bite, line.line);
  }
  std::erase_if(winning, [&](Bite bite) { return listed.erase(bite) > 0; });
  for (const auto& [bite, line] : listed) {
    findings.push_back({winning.empty() ? Kind::Extra : Kind::Wrong, board, bite, line});
  }
  for (const Bite bite : winning) findings.push_back({Kind::Missing, board, bite, lines[0].line});
}

Audit compare(const Listing& listing, const Truth& truth, Convention convention) {
  Audit result{listing.size(), {}, {}};
  for (const auto& [board, lines] : listing) {
    if (const auto known = truth.find(board); known != truth.end()) {
      compare_board(board, lines, known->second, convention, result.findings);
    } else {
      result.findings.push_back({Kind::Unknown, board, std::nullopt, lines[0].line});
    }
  }
  return result;
}

std::vector<Finding> left_out(const Listing& listing, const Openings& all, std::size_t min_moves) {
  std::set<Box> mentioned;
  for (const auto& [board, lines] : listing) mentioned.insert(View::as_stored(board));
  const bool both_ways = mentioned.size() < listing.size();
  std::vector<Finding> findings;
  all.for_each([&](Box board, const std::vector<Bite>& moves) {
    if (moves.size() < min_moves || listing.contains(board)) return;
    const Box stored = View::as_stored(board);
    const bool has_own_turn = board != stored && all.shape().has_board(stored);
    if (!both_ways && (has_own_turn || mentioned.contains(stored))) return;
    for (const Bite bite : moves) findings.push_back({Kind::LeftOut, board, bite, 0});
  });
  return findings;
}

}  // namespace

std::size_t Audit::mismatches() const {
  return std::count_if(findings.begin(), findings.end(),
                       [](const Finding& finding) { return finding.kind != Kind::Unknown; });
}

Audit audit(Workspace& workspace, const std::vector<ListedOpening>& listed,
            const AuditOptions& options) {
  Listing listing;
  for (const ListedOpening& line : listed) listing[line.board].push_back(line);
  std::vector<Finding> absent;
  if (options.complete) {
    absent = left_out(listing,
                      openings(workspace.solve_in_memory(*options.complete), workspace.resources()),
                      options.min_moves);
  }
  const Truth truth = solve_listed(listing, workspace);
  Audit result = compare(listing, truth, options.convention);
  for (const Convention other : {Convention{}, {true, false}, {false, true}, {true, true}}) {
    if (result.mismatches() > 0 && !result.suggestion &&
        compare(listing, truth, other).mismatches() == 0) {
      result.suggestion = other;
    }
  }
  result.findings.insert(result.findings.end(), absent.begin(), absent.end());
  return result;
}

}  // namespace chomp
