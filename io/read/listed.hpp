// What somebody's table says, line by line, as it was written.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "chomp/proof.hpp"

namespace chomp {

/// For a board or a position.
inline Position position_of(const Subject& subject) {
  const Box* const board = std::get_if<Box>(&subject);
  return board != nullptr ? Position::rectangle(*board) : std::get<Position>(subject);
}

/// What can be computed of a subject, besides its outcome and its moves.
enum class Field {
  // Of a board or a position. The first two also of a number of cells.
  PPositions,
  Positions,
  Digest,
  Grundy,
  Remoteness,
  MoveCount,
  Cells,
  Rows,
  Cols,
  // Of lower rows.
  Period,
  Start,
  End,
  Excesses,
  // Of the index of a term.
  A029900,
  A029901,
  A029902,
};

inline std::string to_string(Field field) {
  constexpr const char* kNames[] = {"p_positions", "positions",     "digest",  "grundy",
                                    "remoteness",  "winning_moves", "cells",   "rows",
                                    "cols",        "period",        "start",   "end",
                                    "excesses",    "A029900",       "A029901", "A029902"};
  return kNames[static_cast<int>(field)];
}

/// What the moves on a line are meant to be.
enum class MovesAre {
  Some,    ///< With those on the subject's other such lines, all its winning moves.
  All,     ///< All its winning moves. So is an empty list, always.
  Played,  ///< A move of perfect play: a winning one if there is any.
};

struct Listed {
  std::size_t line = 0;
  Subject subject;
  Outcome outcome = Outcome::Unknown;
  std::optional<std::vector<Bite>> moves{};
  /// Each as chomp writes it in TSV, or "none".
  std::vector<std::pair<Field, std::string>> values{};
  MovesAre moves_are = MovesAre::Some;
  std::vector<Position> results{};  ///< What each move leaves. Empty if that is not said.

  [[nodiscard]] bool speaks_of_play() const { return outcome != Outcome::Unknown || moves; }
};

}  // namespace chomp
