// What the members of Solver share.
#pragma once

#include <mutex>

#include "chomp/chomp.hpp"
#include "solver/core/boards.hpp"
#include "workspace/workspace.hpp"

namespace chomp {

/// Programs are compiled against the size of Solver, so anything new that it holds goes here.
struct Solver::Shared {
  Device device;
  /// Queries share a workspace, which keeps its store open and what it has computed. Every other
  /// call has its own, so that a long solve holds up no query.
  std::optional<Workspace> queries;
  std::mutex mutex;  // Guards `queries`.

  Workspace& open(const std::filesystem::path& store, const Resources& resources) {
    Workspace& workspace = queries ? *queries : queries.emplace(resources).with_record();
    workspace.open(store);
    return workspace;
  }
};

/// The workspace of one call, with the store open.
class Solver::Call : public Workspace {
 public:
  explicit Call(const Solver& solver) : Workspace(solver.store_, solver.resources_) {
    use_device(solver.shared_->device);
  }
};

template <typename T>
std::map<Box, T> to_map(const Boards<T>& boards) {
  std::map<Box, T> map;
  boards.for_each([&](Box board, const T& value) { map.emplace_hint(map.end(), board, value); });
  return map;
}

}  // namespace chomp
