#include "library/play/open_row.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"
#include "library/answers/long_positions.hpp"

namespace chomp {
namespace {

Position filled(const Pattern& pattern, int length) {
  std::vector<int> rows = pattern.above;
  rows.push_back(length);
  rows.insert(rows.end(), pattern.below.begin(), pattern.below.end());
  return Position(std::move(rows));
}

}  // namespace

// The open row can be bitten down to every shorter length. So the answer for one length settles all
// up to it, and doubling keeps the cost near that of the length that is found.
FilledRow fill_row(const Pattern& pattern, const std::function<Answer(const Position&)>& query,
                   const std::function<Answer(const Position&)>& insist) {
  const int row = pattern.row();
  const int shortest = std::max(row == 1 ? 1 : 0, pattern.below.empty() ? 0 : pattern.below[0]);
  const double useful = row == 1 ? longest_useful_row(filled(pattern, shortest)) : kMaxSide;
  const int longest = row == 1 ? static_cast<int>(std::min<double>(useful, kMaxSide))
                               : filled(pattern, shortest).length(row - 1);
  int ruled_out_below = 0;
  for (int length = shortest;;) {
    const Answer answer = (length == longest ? insist : query)(filled(pattern, length));
    if (answer.outcome == Outcome::P) return {pattern, answer};
    const auto& moves = answer.remedy ? answer.remedy->known_winning_moves : answer.winning_moves;
    if (const auto bite = std::ranges::find(moves, row, &Bite::row); bite != moves.end()) {
      // A bite that also cuts the rows below leaves the same position at every length.
      if (bite->col <= shortest)
        return {pattern, {answer.position, Outcome::N, {*bite}, answer.source}};
      const Answer left = query(answer.position.after(*bite));
      return {pattern, left.remedy ? answer_with(left.position, {}, answer.source) : left};
    }
    if (!answer.remedy) ruled_out_below = length + 1;
    if (length < longest) {
      length = answer.remedy ? longest : std::min(longest, 2 * length - shortest + 1);
    } else if (answer.remedy) {
      return {pattern, answer, ruled_out_below};
    } else if (row > 1) {
      return {pattern, {answer.position, Outcome::N, {}, answer.source}};
    } else {
      throw LimitError(fmt::format("the first row would be past the limit of {}", kMaxSide));
    }
  }
}

}  // namespace chomp
