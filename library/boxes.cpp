// The members of Solver that ask about a whole box or shape.
#include <fmt/format.h>

#include <deque>

#include "library/call.hpp"
#include "library/tables/openings.hpp"
#include "library/tables/p_positions.hpp"

namespace chomp {
namespace {

View view_of(Workspace& workspace, const Shape& shape, SolveOptions options) {
  validate(shape.bounds());
  return options.stores ? workspace.provide(shape) : workspace.survey(shape);
}

}  // namespace

Summary Solver::solve(const Shape& shape, SolveOptions options) const {
  validate(shape.bounds());
  Call workspace(*state_, options.stores);
  const View solved = options.stores ? workspace.solve(shape) : workspace.survey(shape);
  const Tally tally = solved.tally(workspace.resources());
  return {shape.bounds(), shape.size().value() - 1, tally.count, tally.digest};
}

Plan Solver::plan(const Shape& shape, SolveOptions options,
                  std::optional<std::uint64_t> free_disk) const {
  validate(shape.bounds());
  Call workspace(*state_, options.stores);
  workspace.plan_for(state_->resources);
  const Choice choice =
      workspace.plan(shape, options.stores ? Job::Keep::Store : Job::Keep::Byproducts);
  try {
    require_fit(shape, choice.cost, static_cast<double>(workspace.resources().memory));
    if (free_disk) {
      require_disk(shape, choice.cost, static_cast<double>(*free_disk), "according to --disk");
    } else if (options.stores) {
      require_fit(shape, choice.cost, workspace.resources(), store());
    }
  } catch (const LimitError& error) {
    return {choice.cost, error.what()};
  }
  workspace.announce(choice);
  return {choice.cost};
}

Openings Solver::table(const Shape& shape, SolveOptions options) const {
  Call workspace(*state_, options.stores);
  return openings(view_of(workspace, shape, options), workspace.resources());
}

BoardGrid<std::uint64_t> Solver::count(const Shape& shape, SolveOptions options) const {
  Call workspace(*state_, options.stores);
  const Resources& resources = workspace.resources();
  const View solved = view_of(workspace, shape, options);
  if (!shape.is_box() && resources.listener) {
    resources.remark(
        fmt::format("these are the boards within the shape, which has {} P-positions itself",
                    format_count(solved.tally(resources).count)));
  }
  return count_boards(solved, resources);
}

Atlas Solver::atlas(Box box) const {
  validate(box);
  Call workspace(*state_);
  if (!is_instant(box) && !workspace.find_stored(box) && recorded_openings().contains(box)) {
    return recorded_openings();
  }
  return openings(workspace.provide(box), workspace.resources());
}

struct PositionSource::State {
  View::Stream stream;
  std::deque<Position> waiting{};
};

PositionSource Solver::p_positions(const Shape& shape, const RowBounds& bounds) const {
  std::vector<RowRange> ranges = row_ranges(shape, bounds.min, bounds.max);
  Call workspace(*state_);
  return PositionSource(std::make_shared<PositionSource::State>(
      PositionSource::State{View::Stream(view_of(workspace, shape, {}), std::move(ranges))}));
}

bool PositionSource::advance(const std::function<void(std::span<const int>)>& visit) const {
  return state_->stream.advance(visit);
}

std::optional<Position> PositionSource::operator()() const {
  std::deque<Position>& waiting = state_->waiting;
  const auto keep = [&waiting](std::span<const int> rows) {
    waiting.emplace_back(std::vector(rows.begin(), rows.end()));
  };
  for (bool more = true; more && waiting.empty();) more = advance(keep);
  if (waiting.empty()) return std::nullopt;
  Position next = std::move(waiting.front());
  waiting.pop_front();
  return next;
}

}  // namespace chomp
