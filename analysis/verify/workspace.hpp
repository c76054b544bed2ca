#pragma once

#include <optional>
#include <utility>

#include "chomp/analysis/solve.hpp"

namespace chomp {

/// Solves boxes in memory, and keeps the last one in case it covers the next.
class Workspace {
 public:
  /// Boxes that `stored` covers are read from there.
  explicit Workspace(Resources resources, Tables stored = {})
      : resources_(std::move(resources)), tables_(std::move(stored)), stored_(tables_.size()) {}

  [[nodiscard]] const Resources& resources() const { return resources_; }
  [[nodiscard]] std::optional<SolvedBox> find(Box box) const {
    return SolvedBox::find(tables_, box);
  }

  SolvedBox solved(Box box) {
    if (auto found = find(box)) return *found;
    tables_.resize(stored_);
    SolvedBox fresh = solve_in_memory(box, resources_);
    tables_.push_back(fresh.table);
    return fresh;
  }

 private:
  Resources resources_;
  Tables tables_;
  std::size_t stored_;
};

}  // namespace chomp
