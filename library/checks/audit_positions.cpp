// Lists of P-positions, and positions with their outcomes or winning moves.
#include <algorithm>
#include <map>

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/auditor.hpp"
#include "library/tables/groups.hpp"
#include "library/tables/p_positions.hpp"
#include "solver/core/theorems.hpp"

namespace chomp {
namespace {

/// Up to so many positions, one solve for a whole batch is quicker than a method for each long one.
constexpr double kMostForBatch = 5e10;

/// One position of a batch, with what is true of it.
struct Case {
  std::vector<const Listed*> with_moves;
  Outcome outcome = Outcome::Unknown;
  std::vector<Bite> winning;  // Only if some line lists moves.

  void take(std::optional<std::vector<Bite>> moves) {
    if (!moves) return;
    winning = std::move(*moves);
    outcome = winning.empty() ? Outcome::P : Outcome::N;
  }
  void take_if_long(Workspace& workspace, const Position& position) {
    constexpr Allowance kEach{.seconds = 600};
    if (const auto answer = workspace.answer_long(position, kEach)) take(answer->winning_moves);
  }
  /// The outcome alone takes one probe.
  void look_up(Lookup& lookup, const Position& position) {
    if (!with_moves.empty()) return take(lookup.winning_moves(position));
    outcome = lookup.outcome(position);
  }
};

using Cases = std::map<Position, Case>;

void find_truth(Workspace& workspace, Cases& cases) {
  struct Target {
    Position position;
    Case* found;
  };
  const std::size_t cache_bytes =
      std::min<std::size_t>(workspace.resources().memory / 16, 64 << 20U);
  Lookup stored(workspace.stored_tables(), cache_bytes);
  std::vector<Target> targets;
  for (auto& [position, found] : cases) {
    found.look_up(stored, position);
    if (found.outcome == Outcome::Unknown) found.take(winning_moves_by_theorem(position));
    if (found.outcome != Outcome::Unknown) continue;
    if (Shape(position).approximate_size() > kMostForBatch) found.take_if_long(workspace, position);
    if (found.outcome == Outcome::Unknown) targets.push_back({shortened(position), &found});
  }

  const auto memory = static_cast<double>(workspace.resources().memory);
  const auto work = [&](const Shape& shape) {
    if (!shape.size() || bytes_in_memory(shape) > memory / 2) return HUGE_VAL;
    return kSetUpPositions + shape.approximate_size();
  };
  solve_in_groups(std::span(targets), work, [&](const Shape& shape, std::span<Target> group) {
    try {
      Lookup lookup({workspace.solve_in_memory(shape).table()}, cache_bytes);
      for (const auto& [position, found] : group) found->look_up(lookup, position);
    } catch (const LimitError&) {
      for (const auto& [position, found] : group) found->take_if_long(workspace, position);
    }
  });
}

void compare_case(const Listed& line, const Case& found, Auditor& auditor) {
  if (found.outcome == Outcome::Unknown) {
    return auditor.report({Finding::Kind::Unknown, line.subject, line.line});
  }
  auditor.count_claims(line.outcome == Outcome::Unknown ? 0 : 1);
  if (line.outcome != Outcome::Unknown && line.outcome != found.outcome) {
    auditor.report({Finding::Kind::Wrong, line.subject, line.line, std::nullopt,
                    to_string(line.outcome), to_string(found.outcome)});
  }
  if (!found.with_moves.empty() && found.with_moves.front() == &line) {
    auditor.compare_moves(found.with_moves, found.winning);
  }
}

}  // namespace

void audit_positions(Workspace& workspace, Auditor& auditor) {
  const std::optional<Shape>& complete = auditor.options().complete;
  // A shape that is out of reach is refused before the file is read.
  if (complete) workspace.solve_in_memory(*complete);
  const Ranker ranker(complete.value_or(Shape(1, 1)));
  std::vector<Rank> listed;  // Of the P-positions within that shape.
  for (auto batch = auditor.next_batch(); !batch.empty(); batch = auditor.next_batch()) {
    std::erase_if(batch, [&](const Listed& line) {
      if (!line.speaks_of_play()) auditor.report_no_claim(line);
      return !line.speaks_of_play();
    });
    Cases cases;
    std::vector<const Case*> case_of_line;
    for (const Listed& line : batch) {
      Case& found = cases[position_of(line.subject)];
      if (line.moves) found.with_moves.push_back(&line);
      case_of_line.push_back(&found);
    }
    find_truth(workspace, cases);
    auditor.count_subjects(cases.size());
    for (std::size_t i = 0; i < batch.size(); ++i)
      compare_case(batch[i], *case_of_line[i], auditor);
    for (const auto& [position, found] : cases) {
      if (!complete || found.outcome != Outcome::P || !complete->fits(position.rows())) continue;
      listed.push_back(ranker.rank(position.rows()));
    }
  }
  auditor.compare_waiting_moves();
  if (!complete) return;
  std::ranges::sort(listed);
  for_each_p_position(workspace.solve_in_memory(*complete), {}, [&](std::span<const int> rows) {
    if (std::ranges::binary_search(listed, ranker.rank(rows))) return;
    auditor.report(
        {Finding::Kind::LeftOut, Position({rows.begin(), rows.end()}), 0, std::nullopt, "", "P"});
  });
}

}  // namespace chomp
