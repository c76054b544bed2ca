#include "library/answers/partial.hpp"

#include "library/answers/record.hpp"
#include "solver/core/theorems.hpp"

namespace chomp {
namespace {

/// Each child takes a step for each row. Of a huge position, only those are tried that leave a
/// hook, two rows or two columns.
std::vector<Bite> bites_to_try(const Position& position) {
  constexpr double kMostSteps = 1e7;
  if (Shape(position).area() * position.height() <= kMostSteps) return position.bites();
  std::vector<Bite> bites{{1, 3}, {2, 2}, {3, 1}};
  std::erase_if(bites, [&](Bite bite) { return !position.allows(bite); });
  return bites;
}

}  // namespace

void add_what_is_known(const Position& position, bool uses_record,
                       const std::function<bool(const Position&)>& is_known_p, Advice& advice) {
  for (const Bite bite : bites_to_try(position)) {
    if (is_known_p(position.after(bite))) advice.known_winning_moves.push_back(bite);
  }
  std::optional<std::string_view> reason = why_first_player_wins(position);
  if (!reason && !advice.known_winning_moves.empty()) reason = "a bite leaves a known P-position";
  if (!reason && uses_record) reason = why_record_says_n(position);
  if (reason) advice.known_outcome = Outcome::N, advice.reason = *reason;
}

}  // namespace chomp
