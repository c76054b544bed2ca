#include "surveys/perfect_play.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "workspace/workspace.hpp"

namespace chomp {

Bite best_move(const Answer& answer) {
  if (!answer.winning_moves.empty()) return answer.winning_moves.front();
  return {answer.position.height(), answer.position.rows().back()};
}

void play_line(Workspace& workspace, const Position& start,
               const std::function<void(const Answer&)>& visit) {
  for (Answer answer = workspace.known_answer(start);;) {
    visit(answer);
    if (answer.position.is_poison()) return;
    answer = workspace.known_answer(answer.position.after(best_move(answer)));
  }
}

void require_p_position(const Answer& answer) {
  if (answer.outcome != Outcome::N) return;
  const Bite move = best_move(answer);
  throw InputError(fmt::format(
      "a strategy starts from a P-position, and this one is N: bite {}, then ask for {}",
      to_string(move), to_string(answer.position.after(move))));
}

FirstRow find_first_row(Workspace& workspace, const std::vector<int>& lower_rows) {
  std::vector<int> rows{lower_rows.empty() ? 1 : std::max(1, lower_rows[0])};
  rows.insert(rows.end(), lower_rows.begin(), lower_rows.end());
  const Position shortest(rows);
  rows = shortest.rows();
  if (shortest.is_hook()) rows[0] = shortest.height();  // Spares a walk up a long arm.

  Reply last = workspace.query(Position(rows));
  // Otherwise the search ends: each bite of a lower row wins at one length at most.
  if (last.outcome == Outcome::N && last.winning_moves.front().row > 1) {
    do {
      ++rows[0];
    } while (workspace.outcome(Position(rows)) == Outcome::N);
    last = workspace.query(Position(rows));
  }
  // One more length would seldom settle it, so the advice goes as far as the search can, or
  // to twice as many positions.
  if (const auto size = Shape(last.position).size(); size && last.advice) {
    std::vector<int> longest = rows;
    const double enough = Shape(shortest).area() + 1;
    longest[0] = static_cast<int>(std::clamp<double>(enough, rows[0], kMaxSide));
    longest[0] = std::max(rows[0], Shape(Position(longest)).widest_within(2 * *size));
    last.advice = workspace.advise(Position(longest));
  }
  return {{rows.begin() + 1, rows.end()}, last};
}

}  // namespace chomp
