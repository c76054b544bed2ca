#include "library/play/perfect_play.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"

namespace chomp {

bool Engine::has_in_reach(const Position& position) {
  if (remoteness_ && remoteness_->shape().contains(position)) return true;
  if (most_positions_ == 0 || Shape(position).approximate_size() > most_positions_) return false;
  try {
    remoteness_.emplace(workspace_, position);
  } catch (const LimitError&) {
    return false;
  }
  return true;
}

Turn Engine::turn_at(const Position& position) {
  if (position.is_poison()) return {position, Outcome::P};
  if (has_in_reach(position)) {
    const Remoteness& known = remoteness_.value();
    return {position, known.of(position) % 2 == 0 ? Outcome::P : Outcome::N,
            known.best_move(position)};
  }
  const Answer answer = require_known(workspace_.query(position));
  return {position, answer.outcome,
          answer.winning_moves.empty() ? Bite{position.height(), position.rows().back()}
                                       : answer.winning_moves.front()};
}

void play_line(Engine& engine, const Position& start,
               const std::function<void(const Turn&)>& visit) {
  for (Turn turn = engine.turn_at(start);; turn = engine.turn_at(turn.position.after(*turn.move))) {
    visit(turn);
    if (!turn.move) return;
  }
}

void for_each_reply(Workspace& workspace, const Position& start,
                    const std::function<void(const std::pair<Bite, Answer>&)>& visit) {
  const Answer answer = require_known(workspace.query(start));
  if (answer.outcome == Outcome::N) {
    const Bite move = answer.winning_moves.front();
    throw InputError(fmt::format(
        "a strategy starts from a P-position, and this one is N: bite {}, then ask for {}",
        to_string(move), to_string(start.after(move))));
  }
  for (const Bite bite : start.bites())
    visit({bite, require_known(workspace.query(start.after(bite)))});
}

FirstRow find_first_row(Workspace& workspace, const std::vector<int>& lower_rows) {
  std::vector<int> rows{lower_rows.empty() ? 1 : std::max(1, lower_rows[0])};
  rows.insert(rows.end(), lower_rows.begin(), lower_rows.end());
  const Position shortest(rows);
  rows = shortest.rows();
  if (shortest.is_hook()) rows[0] = shortest.height();  // Spares a walk up a long arm.

  Answer last = workspace.query(Position(rows));
  // Otherwise the search ends: each bite of a lower row wins at one length at most.
  if (last.outcome == Outcome::N && last.winning_moves.front().row > 1) {
    do {
      ++rows[0];
    } while (workspace.outcome(Position(rows)) == Outcome::N);
    last = workspace.query(Position(rows));
  }
  // One more length would seldom settle it, so the advice goes as far as the search can, or
  // to twice as many positions.
  if (const auto size = Shape(last.position).size(); size && last.remedy) {
    std::vector<int> longest = rows;
    const double enough = Shape(shortest).area() + 1;
    longest[0] = static_cast<int>(std::clamp<double>(enough, rows[0], kMaxSide));
    longest[0] = std::max(rows[0], Shape(Position(longest)).widest_within(2 * *size));
    last.remedy = workspace.advise(Position(longest));
  }
  return {{rows.begin() + 1, rows.end()}, last};
}

}  // namespace chomp
