// Checking somebody's table of winning openings.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "surveys/openings.hpp"

namespace chomp {

class Workspace;

/// How the table writes a move.
struct Convention {
  bool zero_based = false;  ///< The poison is at (0,0).
  bool transposed = false;  ///< The column comes first.
};

struct AuditOptions {
  Convention convention{};
  /// If set, the table must mention every board within it that has at least `min_moves` openings.
  /// Unless it lists some board both ways round, a board also stands for its transpose.
  std::optional<Box> complete{};
  std::size_t min_moves = 1;
};

struct Finding {
  enum class Kind {
    Wrong,    ///< A listed move does not win, and a winning one is not listed.
    Extra,    ///< A listed move does not win, and all winning ones are listed.
    Missing,  ///< A winning move of a mentioned board is not listed.
    LeftOut,  ///< A winning move of a board that is not mentioned.
    Unknown,  ///< The board is too large to solve in memory, and is not in the store.
  };
  Kind kind;
  Box board;
  std::optional<Bite> bite;  ///< 1-based, the row first.
  std::size_t line = 0;      ///< 0 for a board that is left out.
};

struct Audit {
  std::size_t boards = 0;
  std::vector<Finding> findings;
  /// Another convention under which nothing would be amiss.
  std::optional<Convention> suggestion;

  [[nodiscard]] std::size_t mismatches() const;
};

/// Reads from the store what it holds, and solves the rest in memory. The store is not changed.
Audit audit(Workspace& workspace, const std::vector<ListedOpening>& listed,
            const AuditOptions& options);

}  // namespace chomp
