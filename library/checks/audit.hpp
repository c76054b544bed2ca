// Checking somebody's table, of any kind.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "library/checks/convention.hpp"
#include "solver/core/shape.hpp"

namespace chomp {

class Workspace;

struct AuditOptions {
  Convention convention{};
  /// If set, a table of positions must have every P-position within it. A table of boards must have
  /// every board, or if it lists openings every board with at least `min_moves` of them. Unless it
  /// lists some board both ways round, a board also stands for its transpose.
  std::optional<Shape> complete{};
  std::size_t min_moves = 1;
};

/// Takes the table from `next` until that gives nothing. It reads from the store what that holds,
/// and solves the rest in memory. The store is not changed.
Audit audit(Workspace& workspace, TableKind kind,
            const std::function<std::optional<Listed>()>& next, const AuditOptions& options,
            const std::function<void(const Finding&)>& report);

}  // namespace chomp
