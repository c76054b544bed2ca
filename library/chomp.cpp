#include "chomp/chomp.hpp"

#include <cstdlib>
#include <deque>
#include <mutex>
#include <utility>

#include "surveys/grundy.hpp"
#include "surveys/openings.hpp"
#include "workspace/workspace.hpp"

namespace chomp {

std::string_view version() {
  return CHOMP_VERSION;
}

std::filesystem::path default_store() {
  const char* const preset = std::getenv("CHOMP_DB");
  return preset == nullptr || *preset == '\0' ? "chomp.db" : preset;
}

/// Programs are compiled against the size of Solver, so anything new that it holds goes here.
struct Solver::Shared {
  Device device;
  /// Queries share a workspace, which keeps its store open and what it has computed. Every other
  /// call has its own, so that a long solve holds up no query.
  std::optional<Workspace> queries;
  std::mutex mutex;  // Guards `queries`.
};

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
  Workspace workspace(store_, resources_);
  workspace.use_device(shared_->device);
  const Tally tally = workspace.solve(box).tally(workspace.resources());
  return {box, box_size(box).value() - 1, tally.count, tally.digest};
}

BoardGrid<std::vector<Bite>> Solver::table(Box box) const {
  Workspace workspace(store_, resources_);
  workspace.use_device(shared_->device);
  return openings(workspace.solve(box), workspace.resources());
}

PositionSource Solver::p_positions(Box box) const {
  Workspace workspace(store_, resources_);
  workspace.use_device(shared_->device);
  return [stream = View::Stream(workspace.solve(box)),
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
  if (!shared_->queries) shared_->queries.emplace(resources_);
  shared_->queries->open(store_);
  return shared_->queries->query(position);
}

std::vector<int> Solver::grundy(const std::vector<Position>& positions) const {
  return grundy_values(positions, Workspace(resources_).resources());
}

BoardGrid<std::uint64_t> Solver::grundy_table(Box box) const {
  return chomp::grundy_table(box, Workspace(resources_).resources());
}

}  // namespace chomp
