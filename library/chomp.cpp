#include "chomp/chomp.hpp"

#include <deque>
#include <mutex>
#include <utility>

#include "library/call.hpp"
#include "surveys/grundy.hpp"
#include "surveys/openings.hpp"

namespace chomp {
namespace {

template <typename T>
BoardGrid<T> to_grid(Box box, std::map<Box, T> boards) {
  BoardGrid<T> grid(box);
  for (auto& [board, value] : boards) grid[board] = std::move(value);
  return grid;
}

}  // namespace

Solver::Solver(std::filesystem::path store, Resources resources)
    : Solver(std::move(store), std::move(resources), Device{}) {}

Solver::Solver(std::filesystem::path store, Resources resources, Device device)
    : store_(std::move(store)),
      resources_(std::move(resources)),
      shared_(std::make_shared<Shared>()) {
  shared_->device = device;
  if (device.number < 0) throw InputError("GPUs are counted from 0");
  if (store_.empty()) throw InputError("a store needs the name of a directory");
  if (resources_.threads < 0 || resources_.threads > kMaxThreads) {
    throw InputError("the threads must be from 1 to " + std::to_string(kMaxThreads));
  }
}

Summary Solver::solve(Box box) const {
  return solve_within(Position::rectangle(box));
}

Summary Solver::solve_within(const Position& shape) const {
  Call workspace(*this);
  const Tally tally = workspace.solve(shape).tally(workspace.resources());
  return {shape.bounds(), Shape(shape).size().value() - 1, tally.count, tally.digest};
}

BoardGrid<std::vector<Bite>> Solver::table(Box box) const {
  return to_grid(box, table_within(Position::rectangle(box)));
}

std::map<Box, std::vector<Bite>> Solver::table_within(const Position& shape) const {
  Call workspace(*this);
  return to_map(openings(workspace.provide(shape), workspace.resources()));
}

PositionSource Solver::p_positions(Box box) const {
  return p_positions_within(Position::rectangle(box));
}

PositionSource Solver::p_positions_within(const Position& shape) const {
  Call workspace(*this);
  return [stream = View::Stream(workspace.provide(shape)),
          waiting = std::deque<Position>()]() mutable -> std::optional<Position> {
    const auto keep = [&waiting](std::span<const int> rows) {
      waiting.emplace_back(std::vector(rows.begin(), rows.end()));
    };
    for (bool more = true; more && waiting.empty();) more = stream.advance(keep);
    if (waiting.empty()) return std::nullopt;
    Position next = std::move(waiting.front());
    waiting.pop_front();
    return next;
  };
}

Answer Solver::query(const Position& position) const {
  const std::scoped_lock lock(shared_->mutex);
  Workspace& workspace = shared_->open(store_, resources_);
  Reply reply = workspace.query(position);
  if (reply.advice) reply.remedy = {position.bounds(), workspace.plan(position.bounds()).cost};
  return std::move(static_cast<Answer&>(reply));
}

std::optional<Advice> Solver::advise(const Position& position) const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->open(store_, resources_).query(position).advice;
}

std::vector<int> Solver::grundy(const std::vector<Position>& positions) const {
  return grundy_values(positions, Workspace(resources_).resources());
}

BoardGrid<std::uint64_t> Solver::grundy_table(Box box) const {
  return to_grid(box, grundy_table_within(Position::rectangle(box)));
}

std::map<Box, std::uint64_t> Solver::grundy_table_within(const Position& shape) const {
  return to_map(chomp::grundy_table(shape, Workspace(resources_).resources()));
}

}  // namespace chomp
