// The members of Workspace that answer positions.
#include <algorithm>
#include <cmath>

#include "library/answers/partial.hpp"
#include "library/answers/record.hpp"
#include "library/answers/workspace.hpp"
#include "solver/core/theorems.hpp"
#include "solver/machine/limits.hpp"

namespace chomp {
namespace {

constexpr Device kCpu{Device::Kind::Cpu};
/// By the cost model, and on one thread. So every machine answers the same positions.
constexpr double kQuickSeconds = 2;
/// The least part of the memory that the three caches leave.
constexpr double kComputingShare = 5.0 / 8;

}  // namespace

std::string why_unknown(const Answer& answer) {
  std::string advice = "not solved: " + to_string(answer.remedy.value());
  if (!is_quick(answer.position)) return advice;
  return advice + ", or let it be computed: " + std::string(how_to_allow_more_memory());
}

Answer require_known(Answer answer) {
  if (!answer.remedy) return answer;
  answer.remedy->patience.reset();  // A query stores nothing, so it would not help the caller.
  throw LimitError(why_unknown(answer));
}

Answer Workspace::query(const Position& position, Allowance more) {
  if (auto answer = look_up_or_compute(position, more)) return *answer;
  if (auto answer = answer_long(position, more)) return *answer;
  return {.position = position, .remedy = remedy_for(position)};
}

Answer Workspace::query_within(const Position& position, double seconds) {
  if (auto answer = look_up(position)) return *answer;
  // This order sieves a long line only as far as it matters.
  if (auto answer = answer_long(position, {.seconds = seconds})) return *answer;
  if (auto moves = compute(position, {.seconds = seconds}))
    return answer_with(position, *moves, Source::Computed);
  return {.position = position, .remedy = remedy_for(position)};
}

std::optional<Answer> Workspace::look_up(const Position& position) {
  if (auto moves = stored_.winning_moves(position))
    return answer_with(position, *moves, Source::Store);
  if (auto moves = winning_moves_by_theorem(position))
    return answer_with(position, *moves, Source::Theorem);
  const bool uses_record =
      sources_ == Sources::All && is_board_or_opened(position) && !is_instant(position);
  return uses_record ? answer_on_record(position) : std::nullopt;
}

std::optional<Answer> Workspace::look_up_or_compute(const Position& position, Allowance more) {
  if (auto answer = look_up(position)) return answer;
  if (auto moves = compute(position, more)) return answer_with(position, *moves, Source::Computed);
  return std::nullopt;
}

std::optional<Answer> Workspace::answer_long(const Position& position, Allowance more) {
  const auto by_two_lines = [&](double seconds) {
    return long_lines_.answer(position, seconds, computing_resources());
  };
  if (more.seconds > 0) {
    const double rival = seconds_to_compute(shortened(position));
    if (auto answer = by_two_lines(std::min(more.seconds, rival))) return answer;
  }
  const ShorterPositions shorter{
      [&](const Position& other) {
        return stored_.outcome(other) != Outcome::Unknown || may_compute(other, more);
      },
      [&](const Position& other) {
        const std::optional<Answer> answer = look_up_or_compute(other, more);
        return answer ? std::optional(answer->winning_moves) : std::nullopt;
      }};
  if (sources_ != Sources::Whole || shorter.is_in_reach(shortened(position))) {
    if (const auto move = winning_move_of_long_line(position, shorter)) {
      return answer_with(position, {*move}, Source::Shortened);
    }
  }
  return by_two_lines(kQuickSeconds);
}

double Workspace::computing_memory() const {
  return static_cast<double>(query_memory_ - 3 * cache_bytes());
}

Resources Workspace::computing_resources() const {
  return {resources_.threads, static_cast<std::uint64_t>(computing_memory()), resources_.monitor};
}

double Workspace::seconds_to_compute(const Position& position) const {
  const Shape part = View::sieved_part(position);
  if (!part.size()) return HUGE_VAL;
  const Job job{part, 0, Job::Keep::Memory, resources_.threads, computing_memory()};
  const Estimate cost = choose_backend(job, kCpu).cost;
  return cost.memory_bytes <= job.memory ? cost.seconds : HUGE_VAL;
}

bool Workspace::may_compute(const Position& position, Allowance more) const {
  return is_quick(position) ||
         (more.positions > 0 && Shape(position).approximate_size() <= more.positions) ||
         (more.seconds > 0 && seconds_to_compute(position) <= more.seconds);
}

/// A table may hold more than is quick. That is not used, so that no answer depends on the queries
/// before it.
std::optional<std::vector<Bite>> Workspace::compute(const Position& position, Allowance more) {
  if (!may_compute(position, more)) return std::nullopt;
  if (auto moves = computed_.lookup().winning_moves(position)) return moves;
  try {
    computed_.cover(position, computing_memory(), sieve_on(kCpu));
  } catch (const NoThread&) {
    throw;
  } catch (const LimitError&) {
    if (Shape(position).approximate_size() <= more.positions) throw;
    return std::nullopt;
  }
  return computed_.lookup().winning_moves(position);
}

/// Its own shape, shortened, has the fewest positions. But a square saves its last column, and a
/// stored table may need only a little more.
Advice Workspace::advise(const Position& position) const {
  constexpr double kWorthMore = 1.1;  // The others also answer more.
  const Position needed = shortened(position);
  const Shape own(needed);
  std::vector<Shape> others{own.bounds()};
  for (const auto& table : stored_tables()) {
    for (const Shape& way : {own, own.transposed()}) {
      if (table->frame().contains(way)) others.push_back(table->frame().cut_to(way.cols()));
    }
  }
  Advice advice{needed, plan(own, Job::Keep::Store, kCpu).cost};
  double seconds = kWorthMore * advice.cost.seconds;
  for (const Shape& shape : others) {
    if (shape == own || !shape.size()) continue;
    const Estimate cost = plan(shape, Job::Keep::Store, kCpu).cost;
    if (cost.seconds >= seconds) continue;
    advice = {Position(shape.lengths()), cost};
    seconds = cost.seconds;
  }
  advice.box = position.bounds();
  return advice;
}

Advice Workspace::remedy_for(const Position& position) {
  Advice advice = advise(position);
  // A query that is given time shares its memory with no other.
  const double memory = kComputingShare * static_cast<double>(resources_.memory);
  const std::optional<Patience> patience = TwoLongLines::advise(position, memory);
  if (patience && patience->cost.seconds < advice.cost.seconds) advice.patience = patience;
  const bool uses_record = sources_ == Sources::All;
  const auto is_known_p = [&](const Position& child) {
    if (stored_.outcome(child) == Outcome::P) return true;
    if (const auto moves = winning_moves_by_theorem(child)) return moves->empty();
    const auto recorded = uses_record ? answer_on_record(child) : std::nullopt;
    return recorded && recorded->outcome == Outcome::P;
  };
  add_what_is_known(position, uses_record, is_known_p, advice);
  return advice;
}

}  // namespace chomp
