#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"
#include "solver/view/view.hpp"

namespace chomp {

bool View::Reader::holds(const Position& position) const {
  const Ranker& ranker = reader_.ranker();
  return ranker.shape().fits(position.rows()) && ranker.rank(position.rows()) < reader_.solved();
}

std::optional<Position> View::Reader::held_transpose(const Position& position) const {
  if (!reader_.ranker().box().contains(position.bounds().transposed())) return std::nullopt;
  Position other = position.transposed();
  return holds(other) ? std::optional(std::move(other)) : std::nullopt;
}

bool View::Reader::can_derive(const Position& position) const {
  const int side = position.width();
  const Ranker& ranker = reader_.ranker();
  return position.height() == side && ranker.shape().has_board({side, side - 1}) &&
         ranker.size(ranker.box().rows, side - 1) <= reader_.solved();
}

std::vector<Bite> View::Reader::probe_children(const Position& position) {
  const Ranker& ranker = reader_.ranker();
  std::vector<Bite> moves;
  ranker.for_each_child(position.rows(), [&](Bite bite, Rank child) {
    if (reader_.is_p(child)) moves.push_back(bite);
  });
  if (reader_.is_p(ranker.rank(position.rows())) != moves.empty()) {
    throw StoreError(fmt::format(
        "the store is damaged: the value of {} contradicts its children's; run chomp check",
        to_string(position)));
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

Outcome View::Reader::outcome(const Position& position) {
  const auto value = [](bool is_p) { return is_p ? Outcome::P : Outcome::N; };
  if (holds(position)) return value(reader_.is_p(reader_.ranker().rank(position.rows())));
  if (const auto other = held_transpose(position)) return outcome(*other);
  return can_derive(position) ? value(position.is_hook()) : Outcome::Unknown;
}

std::optional<std::vector<Bite>> View::Reader::winning_moves(const Position& position) {
  if (holds(position)) return probe_children(position);
  if (const auto other = held_transpose(position)) return transposed(probe_children(*other));
  if (!can_derive(position)) return std::nullopt;
  // Any bite off the first row and column keeps both sides, so it wins only by leaving the hook.
  std::vector<Bite> moves;
  if (!position.is_hook()) moves.push_back({2, 2});
  for (int at = 2; at <= position.width(); ++at) {
    for (const Bite bite : {Bite{1, at}, Bite{at, 1}}) {
      if (outcome(position.after(bite)) == Outcome::P) moves.push_back(bite);
    }
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

}  // namespace chomp
