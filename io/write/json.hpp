// What the writers of JSON share.
#pragma once

#include <nlohmann/json.hpp>

#include "chomp/answer.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

using Json = nlohmann::ordered_json;

/// Writes one line. Bytes that are not UTF-8 are replaced.
void write_json(Output output, const Json& value);

/// The row, the column and the result of a move.
Json move_to_json(const Position& position, Bite bite);
/// The same for each winning move.
Json moves_to_json(const Answer& answer);

/// A board with the row and the column of each winning opening.
Json openings_to_json(Box board, const std::vector<Bite>& moves);

}  // namespace chomp::io
