// What the members of Solver share.
#pragma once

#include <condition_variable>
#include <mutex>

#include "chomp/chomp.hpp"
#include "library/answers/workspace.hpp"
#include "library/play/perfect_play.hpp"

namespace chomp {

/// Where queries are answered. It keeps the store open, and what it has computed.
struct Desk {
  Desk(const Resources& resources, std::size_t sharers) : workspace(resources, sharers) {}

  Workspace workspace;
  Engine engine{workspace, Engine::kPatience};
  bool is_open = false;
};

/// All copies of a Solver share one.
class SolverState {
 public:
  SolverState(std::filesystem::path path, Resources limits, Device chosen)
      : store(std::move(path)), resources(std::move(limits)), device(chosen) {}

  /// Lends a desk until the pointer is gone. It waits if a few queries are under way already, since
  /// they share the memory.
  std::shared_ptr<Desk> lend_desk(QueryOptions options = {});

  const std::filesystem::path store;
  const Resources resources;
  const Device device;

 private:
  std::mutex mutex_;  // Guards the members below.
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Desk>> free_;  // The last one has computed the latest positions.
  std::size_t made_ = 0;
  std::size_t most_ = 0;
};

/// The workspace of any other call. It is that call's own, so that a long solve holds up no query.
class Call : public Workspace {
 public:
  explicit Call(const SolverState& state, bool with_store = true) : Workspace(state.resources) {
    use_device(state.device);
    if (with_store) open(state.store);
  }
};

inline Workspace::Sources sources_for(QueryOptions options) {
  return options.uses_record ? Workspace::Sources::All : Workspace::Sources::Whole;
}

/// Passes lines to `sink`, or else adds them to `lines`.
template <typename Line>
Sink<Line> sink_or(const Sink<Line>& sink, std::vector<Line>& lines) {
  return sink ? sink : [&lines](const Line& line) { lines.push_back(line); };
}

}  // namespace chomp
