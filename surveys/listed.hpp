// What somebody's table says, line by line, as it was written.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "chomp/position.hpp"

namespace chomp {

enum class TableKind {
  WinningOpenings,  ///< Boards with their winning moves.
  PPositions,       ///< Positions, all of which are P.
  Labelled,         ///< Positions with their outcome, their winning moves or both.
  Counts,           ///< Boards or shapes with their number of P-positions.
  Grundy,           ///< Boards or positions with their Grundy value.
};

/// A board is not spelled out, since it may have a million rows.
using Subject = std::variant<Box, Position>;

inline Position position_of(const Subject& subject) {
  const Box* const board = std::get_if<Box>(&subject);
  return board != nullptr ? Position::rectangle(*board) : std::get<Position>(subject);
}

struct Listed {
  std::size_t line = 0;
  Subject subject;
  Outcome outcome = Outcome::Unknown;
  /// With those on the subject's other lines, these are all its winning moves.
  std::optional<std::vector<Bite>> moves{};
  std::uint64_t value = 0;
};

}  // namespace chomp
