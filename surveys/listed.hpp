// What somebody's table says, line by line, as it was written.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "chomp/proof.hpp"

namespace chomp {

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
