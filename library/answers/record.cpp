#include "library/answers/record.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string>

#include "library/answers/long_positions.hpp"
#include "solver/core/shape.hpp"
#include "solver/view/view.hpp"

namespace chomp {
namespace {

Openings read_record() {
  std::map<Box, std::set<Bite>> listed;
  std::istringstream lines{std::string(embedded_record("openings.tsv"))};
  std::string header;
  std::getline(lines, header);
  Box board;
  for (Bite bite; lines >> board.rows >> board.cols >> bite.row >> bite.col;) {
    for (const auto& [same, move] : View::equivalents(board, bite)) listed[same].insert(move);
  }
  // Every board but the poison has an opening, so the boards that are listed make up a shape.
  std::vector<int> widths(listed.rbegin()->first.rows);
  for (const auto& [box, moves] : listed) widths[box.rows - 1] = box.cols;
  Openings openings{Position(widths)};
  for (const auto& [box, moves] : listed) openings[box].assign(moves.begin(), moves.end());
  return openings;
}

/// A proof of a box covers every position within it, and so their transposes.
Shape read_proofs() {
  Shape proved(0, 0);
  std::istringstream lines{std::string(embedded_record("proofs.tsv"))};
  std::string rest;
  for (Box box; std::getline(lines, rest) && lines >> box.rows >> box.cols;) {
    proved = proved.united(box).united(Shape(box).transposed());
  }
  return proved;
}

/// Whether the one bite that leaves `position` of the board around it wins. Nothing if there is no
/// such bite, or if the board is not recorded.
std::optional<bool> is_left_by_winning_opening(const Position& position) {
  const Shape shape(position);
  if (shape.is_box() || !is_board_or_opened(position)) return std::nullopt;
  const Box board = shape.bounds();
  const Bite bite{shape.height(board.cols) + 1, shape.lengths().back() + 1};
  const auto openings = View::look_up(recorded_openings(), board);
  if (!openings) return std::nullopt;
  return std::ranges::binary_search(*openings, bite);
}

/// Whether one bite leaves `position` of what `opening` leaves of `board`. `steps` are the rows at
/// which the position's length changes. Elsewhere neither has to be looked at.
bool is_reply_to(Box board, Bite opening, const Position& position, std::vector<int> steps) {
  const auto length = [&](int row) {
    return row > board.rows ? 0 : row < opening.row ? board.cols : opening.col - 1;
  };
  steps.insert(steps.end(), {opening.row, board.rows + 1});
  std::ranges::sort(steps);
  const auto bitten =
      std::ranges::find_if(steps, [&](int row) { return position.length(row) != length(row); });
  return bitten != steps.end() && std::all_of(bitten, steps.end(), [&](int row) {
           return position.length(row) == std::min(length(row), position.length(*bitten));
         });
}

bool is_reply_to_winning_opening(const Position& position) {
  constexpr std::size_t kMostSteps = 4;  // Two bites leave three lengths, and then the end.
  std::vector<int> steps{1};
  while (steps.back() <= position.height()) {
    if (steps.size() == kMostSteps) return false;
    steps.push_back(Shape(position).height(position.length(steps.back())) + 1);
  }
  const Box bounds = position.bounds();
  bool found = false;
  recorded_openings().for_each([&](Box board, const std::vector<Bite>& openings) {
    // No reply shortens both the first row and the first column.
    if (board.rows != bounds.rows && board.cols != bounds.cols) return;
    for (const Bite opening : openings) {
      found = found || (board.contains(bounds) && is_reply_to(board, opening, position, steps));
    }
  });
  return found;
}

}  // namespace

bool is_board_or_opened(const Position& position) {
  return std::ranges::all_of(position.rows(), [&](int length) {
    return length == position.width() || length == position.rows().back();
  });
}

const Openings& recorded_openings() {
  static const Openings record = read_record();
  return record;
}

const Shape& proved_record() {
  static const Shape proved = read_proofs();
  return proved;
}

std::optional<Answer> answer_on_record(const Position& position) {
  if (!is_board_or_opened(position)) return std::nullopt;
  std::optional<std::vector<Bite>> moves;
  if (Shape(position).is_box()) moves = View::look_up(recorded_openings(), position.bounds());
  if (is_left_by_winning_opening(position) == true) moves.emplace();
  if (!moves) return std::nullopt;
  Answer answer = answer_with(position, *moves, Source::Record);
  answer.proved = proved_record().has_board(position.bounds());
  return answer;
}

std::optional<std::string_view> why_record_says_n(const Position& position) {
  if (is_left_by_winning_opening(position) == false) {
    return "it is one bite away from a recorded board, and that bite is a losing opening";
  }
  if (is_reply_to_winning_opening(position))
    return "it is one bite away from a recorded P-position";
  return std::nullopt;
}

}  // namespace chomp
