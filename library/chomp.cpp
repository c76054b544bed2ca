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

/// Queries share a workspace, which keeps its store open and what it has computed. Every other call
/// has its own, so that a long solve holds up no query.
struct Solver::Queries {
  std::mutex mutex;  // Guards the workspace.
  std::optional<Workspace> workspace;
};

Solver::Solver(std::filesystem::path store, Resources resources)
    : store_(std::move(store)),
      resources_(std::move(resources)),
      queries_(std::make_shared<Queries>()) {
  if (store_.empty()) throw InputError("a store needs the name of a directory");
  if (resources_.threads < 0 || resources_.threads > kMaxThreads) {
    throw InputError("the threads must be from 1 to " + std::to_string(kMaxThreads));
  }
}

Summary Solver::solve(Box box) const {
  Workspace workspace(store_, resources_);
  const Tally tally = workspace.solve(box).tally(workspace.resources());
  return {box, box_size(box).value() - 1, tally.count, tally.digest};
}

BoardGrid<std::vector<Bite>> Solver::table(Box box) const {
  Workspace workspace(store_, resources_);
  return openings(workspace.solve(box), workspace.resources());
}

PositionSource Solver::p_positions(Box box) const {
  return [stream = View::Stream(Workspace(store_, resources_).solve(box)),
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
  const std::scoped_lock lock(queries_->mutex);
  if (!queries_->workspace) queries_->workspace.emplace(resources_);
  queries_->workspace->open(store_);
  return queries_->workspace->query(position);
}

std::vector<int> Solver::grundy(const std::vector<Position>& positions) const {
  return grundy_values(positions, Workspace(resources_).resources());
}

BoardGrid<std::uint64_t> Solver::grundy_table(Box box) const {
  return chomp::grundy_table(box, Workspace(resources_).resources());
}

}  // namespace chomp
