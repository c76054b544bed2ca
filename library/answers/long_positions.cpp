#include "library/answers/long_positions.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <cmath>

#include "chomp/error.hpp"
#include "solver/arms/arms.hpp"
#include "solver/machine/threads.hpp"

namespace chomp {
namespace {

Position with_first_row(const Position& position, int length) {
  std::vector<int> rows = position.rows();
  rows.front() = length;
  return Position(std::move(rows));
}

bool has_long_row(const Position& position) {
  return position.width() >= longest_useful_row(position);
}

std::optional<Bite> winning_move_of_long_row(const Position& position,
                                             const ShorterPositions& shorter) {
  using Length = boost::counting_iterator<int>;
  const auto longest = static_cast<int>(longest_useful_row(position));
  const auto is_in_reach = [&](int length) {
    return shorter.is_in_reach(with_first_row(position, length));
  };
  for (int length = std::max(1, position.length(2)), tried = 0; length > tried;) {
    const auto moves = shorter.winning_moves(with_first_row(position, length));
    if (!moves) break;
    if (moves->empty()) return Bite{1, length + 1};
    if (moves->front().row == 1) return moves->front();
    tried = length;
    const int end = std::min(longest, 2 * length) + 1;
    length = *std::partition_point(Length(length + 1), Length(end), is_in_reach) - 1;
  }
  return std::nullopt;
}

struct Method {
  enum class Kind { Rows, Columns, Arms } kind;
  Estimate cost;
  double sure_seconds = cost.seconds;
};

/// Those that fit the memory, the quickest first.
std::vector<Method> methods_for(const Position& position, double memory) {
  using three_rows::LongRows;
  const arms::Cost arms = arms::cost_of(position);
  std::vector<Method> methods{{Method::Kind::Rows, LongRows::cost_of(position)},
                              {Method::Kind::Columns, LongRows::cost_of(position.transposed())},
                              {Method::Kind::Arms,
                               {.seconds = arms.likely_seconds, .memory_bytes = arms.bytes},
                               arms.most_seconds}};
  std::erase_if(methods, [=](const Method& method) { return method.cost.memory_bytes > memory; });
  std::ranges::stable_sort(methods, {}, [](const Method& method) { return method.cost.seconds; });
  return methods;
}

}  // namespace

Answer answer_with(const Position& position, std::vector<Bite> moves, Source source) {
  return {position, moves.empty() ? Outcome::P : Outcome::N, std::move(moves), source};
}

double longest_useful_row(const Position& position) {
  return std::max(1, position.length(2)) + Shape(position).area() - position.width() + 1;
}

Position shortened(const Position& position) {
  const auto cut = [](const Position& way) {
    return with_first_row(way, static_cast<int>(longest_useful_row(way)));
  };
  if (has_long_row(position)) return cut(position);
  const Position turned = position.transposed();
  return has_long_row(turned) ? cut(turned).transposed() : position;
}

std::optional<Bite> winning_move_of_long_line(const Position& position,
                                              const ShorterPositions& shorter) {
  if (has_long_row(position)) return winning_move_of_long_row(position, shorter);
  const Position turned = position.transposed();
  const auto move = has_long_row(turned) ? winning_move_of_long_row(turned, shorter) : std::nullopt;
  return move ? std::optional(move->transposed()) : std::nullopt;
}

std::optional<Answer> TwoLongLines::answer(const Position& position, double seconds,
                                           const Resources& resources) {
  for (const Method& method : methods_for(position, static_cast<double>(resources.memory))) {
    if (method.cost.seconds > seconds) break;
    try {
      if (method.kind == Method::Kind::Rows) {
        return answer_with(position, rows_.winning_moves(position, resources), Source::Periods);
      }
      if (method.kind == Method::Kind::Columns) {
        const std::vector<Bite> moves = rows_.winning_moves(position.transposed(), resources);
        return answer_with(position, transposed(moves), Source::Periods);
      }
      if (const auto moves = arms::winning_moves(position, seconds, resources)) {
        return answer_with(position, *moves, Source::Arms);
      }
    } catch (const NoThread&) {
      throw;
    } catch (const LimitError&) {
      continue;  // Its periods are longer than was foreseen. The next method's may not be.
    }
  }
  return std::nullopt;
}

std::optional<Patience> TwoLongLines::advise(const Position& position, double memory) {
  const std::vector<Method> methods = methods_for(position, memory);
  if (methods.empty()) return std::nullopt;
  const Method& surest = *std::ranges::min_element(methods, {}, &Method::sure_seconds);
  return Patience{std::ceil(surest.sure_seconds / 60),
                  {.seconds = surest.sure_seconds, .memory_bytes = surest.cost.memory_bytes}};
}

}  // namespace chomp
