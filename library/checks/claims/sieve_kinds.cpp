#include <algorithm>
#include <stdexcept>

#include "library/checks/claims/kinds.hpp"
#include "library/tables/openings.hpp"
#include "library/tables/p_positions.hpp"

namespace chomp {
namespace {

using Moves = std::vector<Bite>;
using Lengths = std::span<const int>;

/// The openings of the boards that `wanted` picks from within the box.
ClaimKind boards_where(bool (*wanted)(Box box, Box board, const Moves& moves)) {
  return {[wanted](Workspace& workspace, Box box) {
    Facts facts;
    openings(workspace.solve_in_memory(box), workspace.resources())
        .for_each([&](Box board, const Moves& moves) {
          if (!wanted(box, board, moves)) return;
          facts.emplace_back(to_string(board), moves.empty() ? "none" : to_string(moves));
        });
    return facts;
  }};
}

/// For a theorem. Its values must all come from the sieve, or it would only confirm itself.
ClaimKind without_shortcuts(const ClaimKind& kind) {
  return {[kind](Workspace& workspace, Box box) {
    if (workspace.solve_in_memory(box).is_derived())
      throw std::logic_error("a theorem is checked on a box that relies on it");
    return kind.compute(workspace, box);
  }};
}

Facts p_count(Workspace& workspace, Box box) {
  const Tally tally = workspace.solve_in_memory(box).tally(workspace.resources());
  return {{to_string(box), std::to_string(tally.count)}};
}

Facts all_p_counts(Workspace& workspace, Box box) {
  Facts facts;
  count_boards(workspace.solve_in_memory(box), workspace.resources())
      .for_each([&](Box board, auto count) {
        facts.emplace_back(to_string(board), std::to_string(count));
      });
  return facts;
}

Facts three_row_counts(Workspace& workspace, Box box) {
  const auto counts = count_boards(workspace.solve_in_memory(box), workspace.resources());
  Facts facts{{"0", "0"}};
  for (int n = 1; n <= box.cols; ++n) {
    facts.emplace_back(std::to_string(n), std::to_string(counts[{3, n}]));
  }
  return facts;
}

/// Of the P-positions whose rows `equal` and `equal` + 1 are equal, in order, the row `term`.
ClaimKind three_row_family(int equal, int term) {
  return {[=](Workspace& workspace, Box box) {
            Facts facts;
            for_each_p_position(workspace.solve_in_memory(box), {}, [&](Lengths rows) {
              if (rows[equal] != rows[equal + 1]) return;
              const auto index = equal == 0 ? std::ssize(facts) : rows[2];
              facts.emplace_back(std::to_string(index), std::to_string(rows[term]));
            });
            return facts;
          },
          true};
}

Facts two_row_exceptions(Workspace& workspace, Box box) {
  Facts facts;
  std::vector<bool> seen(box.cols);
  for_each_p_position(workspace.solve_in_memory(box), {}, [&](Lengths rows) {
    if (rows[0] == rows[1] + 1) {
      seen[rows[1]] = true;
    } else {
      facts.emplace_back(to_string(Position({rows[0], rows[1]})), "P");
    }
  });
  for (int b = 0; b < box.cols; ++b) {
    if (!seen[b]) facts.emplace_back(to_string(Position({b + 1, b})), "N");
  }
  return facts;
}

}  // namespace

ClaimKinds sieve_kinds() {
  return {
      {"openings", boards_where([](Box box, Box board, const Moves&) { return board == box; })},
      {"all_openings", boards_where([](Box, Box, const Moves&) { return true; })},
      {"several_openings", boards_where([](Box, Box board, const Moves& moves) {
         return board == View::as_stored(board) && moves.size() > 1;
       })},
      {"no_opening",
       without_shortcuts(boards_where([](Box, Box, const Moves& moves) { return moves.empty(); }))},
      {"square_exceptions", without_shortcuts(boards_where([](Box, Box board, const Moves& moves) {
         return board.rows == board.cols && board.rows > 1 && moves != Moves{{2, 2}};
       }))},
      {"two_row_exceptions", {two_row_exceptions}},
      {"p_count", {p_count}},
      {"all_p_counts", {all_p_counts}},
      {"three_row_counts", {three_row_counts, true}},
      {"three_row_p_n_n", three_row_family(1, 0)},
      {"three_row_p_of_p_p_r", three_row_family(0, 0)},
      {"three_row_r_of_p_p_r", three_row_family(0, 2)},
  };
}

}  // namespace chomp
