#include "chomp/analysis/play.hpp"

#include <fmt/format.h>

#include "chomp/solver/error.hpp"

namespace chomp {

Answer known_answer(Oracle& oracle, const Position& position) {
  Answer answer = oracle.query(position);
  if (answer.remedy) throw LimitError("not solved: " + to_string(*answer.remedy));
  return answer;
}

Bite best_move(const Answer& answer) {
  if (!answer.winning_moves.empty()) return answer.winning_moves.front();
  return {answer.position.height(), answer.position.rows().back()};
}

void play_line(Oracle& oracle, const Position& start,
               const std::function<void(const Answer&)>& visit) {
  for (Answer answer = known_answer(oracle, start);;) {
    visit(answer);
    if (answer.position.is_poison()) return;
    answer = known_answer(oracle, answer.position.after(best_move(answer)));
  }
}

void require_p_position(Oracle& oracle, const Position& position) {
  if (const Answer answer = known_answer(oracle, position); answer.outcome == Outcome::N) {
    const Bite move = best_move(answer);
    throw InputError(fmt::format(
        "a strategy starts from a P-position, and this one is N: bite {}, then ask for {}",
        to_string(move), to_string(position.after(move))));
  }
}

void list_replies(Oracle& oracle, const Position& start,
                  const std::function<void(Bite, const Answer&)>& visit) {
  for (const Bite bite : start.bites()) visit(bite, known_answer(oracle, start.after(bite)));
}

}  // namespace chomp
