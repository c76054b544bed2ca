// The members of Solver that answer positions, and play from them.
#include <cmath>

#include "library/call.hpp"
#include "library/play/open_row.hpp"

namespace chomp {

Answer Solver::query(const Position& position, QueryOptions options) const {
  Answer answer = state_->lend_desk(options)->workspace.query(position);
  if (!answer.remedy || options.seconds <= 0) return answer;
  Call workspace(*state_);  // It has all the memory, and holds up no quick query.
  workspace.use_sources(sources_for(options));
  return workspace.query_within(position, options.seconds);
}

Advice Solver::cheapest_solve(const Position& position) const {
  return state_->lend_desk()->workspace.advise(position);
}

FilledRow Solver::fill_row(const Pattern& pattern, QueryOptions options) const {
  const QueryOptions quick{options.uses_record, options.rereads_store};
  return chomp::fill_row(
      pattern, [&](const Position& position) { return query(position, quick); },
      [&](const Position& position) { return query(position, options); });
}

Turn Solver::turn_at(const Position& position, QueryOptions options) const {
  return state_->lend_desk(options)->engine.turn_at(position);
}

std::vector<Turn> Solver::line(const Position& start, bool shortest, const Sink<Turn>& sink) const {
  Call workspace(*state_);
  Engine engine(workspace, shortest ? HUGE_VAL : 0);
  if (shortest && !engine.has_in_reach(start)) {
    require_known(workspace.query(start));
    workspace.resources().remark(
        "the remoteness is out of reach at first, so the game may not be the shortest",
        Remark::Kind::Warning);
  }
  std::vector<Turn> turns;
  play_line(engine, start, sink_or(sink, turns));
  return turns;
}

std::vector<std::pair<Bite, Answer>> Solver::strategy(
    const Position& start, const Sink<std::pair<Bite, Answer>>& sink) const {
  Call workspace(*state_);
  std::vector<std::pair<Bite, Answer>> replies;
  for_each_reply(workspace, start, sink_or(sink, replies));
  return replies;
}

}  // namespace chomp
