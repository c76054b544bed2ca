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

}  // namespace chomp
