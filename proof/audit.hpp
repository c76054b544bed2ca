// Checking somebody's table, of any kind.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "proof/convention.hpp"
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

struct Finding {
  enum class Kind {
    Wrong,    ///< A wrong value. Or a listed move does not win, and a winning one is not listed.
    Extra,    ///< A listed move does not win, and all winning ones are listed.
    Missing,  ///< A winning move of a mentioned subject is not listed.
    LeftOut,  ///< A subject that is not mentioned.
    Unknown,  ///< The subject is too large to solve in memory, and is not in the store.
  };
  Kind kind;
  Subject subject;
  std::size_t line = 0;        ///< 0 for one that is left out.
  std::optional<Bite> bite{};  ///< If it is about a move: 1-based, the row first.
  std::string listed{};        ///< If it is about an outcome or a number.
  std::string computed{};
};

struct Audit {
  std::size_t subjects = 0;
  std::size_t mismatches = 0;
  std::size_t unknown = 0;
  /// Another convention under which nothing that is listed would be amiss.
  std::optional<Convention> suggestion;
};

/// Takes the table from `next` until that gives nothing. It reads from the store what that holds,
/// and solves the rest in memory. The store is not changed.
Audit audit(Workspace& workspace, TableKind kind,
            const std::function<std::optional<Listed>()>& next, const AuditOptions& options,
            const std::function<void(const Finding&)>& report);

}  // namespace chomp
