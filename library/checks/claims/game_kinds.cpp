#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "library/checks/claims/kinds.hpp"
#include "library/games/divisors/cuboid.hpp"
#include "library/games/takeaway/takeaway.hpp"
#include "library/tables/grundy.hpp"
#include "library/tables/three_rows.hpp"
#include "solver/cost/cost_model.hpp"

namespace chomp {
namespace {

Facts grundy_boards(Workspace& workspace, Box box) {
  Facts facts;
  grundy_table(box, workspace.resources()).for_each([&](Box board, std::uint64_t value) {
    facts.emplace_back(to_string(board), std::to_string(value));
  });
  return facts;
}

Facts periods(Workspace& workspace, Box box) {
  Facts facts;
  const auto add = [&](const ThirdRow& row) {
    if (row.period > 1) facts.emplace_back(std::to_string(row.length), std::to_string(row.period));
  };
  for_each_third_row(box.cols, add, workspace.resources());
  return facts;
}

/// The box is the number of dimensions by the side.
std::vector<divisors::Cell> cube_openings(Workspace& workspace, Box box) {
  return divisors::search_cuboid({std::vector(box.rows, box.cols)}, workspace.resources());
}

Facts cubes(Workspace& workspace, Box box) {
  std::vector<std::string> moves;
  for (const auto& cell : cube_openings(workspace, box))
    moves.push_back(fmt::format("({})", fmt::join(cell, ",")));
  return {{fmt::format("{}", fmt::join(std::vector(box.rows, box.cols), "x")),
           fmt::format("{}", fmt::join(moves, " "))}};
}

Facts whole_set(Workspace& workspace, Box box) {
  const auto moves = cube_openings(workspace, box);
  const bool wins = !moves.empty() && moves.back() == divisors::Cell(box.rows, box.cols);
  return {{std::to_string(box.rows), wins ? "wins" : "loses"}};
}

/// The box is the greatest take by the greatest number of tokens.
template <bool kLastWins>
Facts takeaway_exceptions(Workspace& /*workspace*/, Box box) {
  Facts facts;
  for (takeaway::Rules rules{1, 1, kLastWins}; std::cmp_less_equal(rules.max, box.rows);
       ++rules.max) {
    for (rules.min = 1; rules.min <= rules.max; ++rules.min) {
      const auto expected = takeaway::retrograde(box.cols, rules);
      for (std::uint64_t tokens = 1; tokens < expected.size(); ++tokens) {
        const auto takes = takeaway::winning_takes(tokens, rules);
        std::vector<std::uint64_t> listed(takes ? takes->to - takes->from + 1 : 0);
        std::iota(listed.begin(), listed.end(), takes ? takes->from : 0);
        if (listed == expected[tokens]) continue;
        facts.emplace_back(fmt::format("{} tokens, takes {} to {}", tokens, rules.min, rules.max),
                           "differs");
      }
    }
  }
  return facts;
}

double cube_seconds(Box box) {
  return std::pow(box.cols, box.rows) >= 64
             ? (box.rows > 3 ? cost::kLargeHypercubeSeconds : cost::kLargeCubeSeconds)
             : cost::kSmallCubeSeconds;
}

}  // namespace

ClaimKinds game_kinds() {
  return {
      {"grundy",
       {grundy_boards, true,
        [](Box box) {
          return grundy_seconds(box, {1, UINT64_MAX});
        }}},
      {"three_row_periods",
       {periods, false,
        [](Box box) { return cost::kThreeRowsSecondsPerRowSquared * box.cols * box.cols; }}},
      {"cube_openings", {cubes, false, cube_seconds}},
      {"whole_set", {whole_set, false, cube_seconds}},
      {"takeaway_exceptions",
       {takeaway_exceptions<false>, false, [](Box) { return cost::kTakeawaySeconds; }}},
      {"takeaway_last_wins_exceptions",
       {takeaway_exceptions<true>, false, [](Box) { return cost::kTakeawaySeconds; }}},
  };
}

}  // namespace chomp
