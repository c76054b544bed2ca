// The dialogue of one game against the engine.
#pragma once

#include <istream>

#include "apps/cli/play/game.hpp"
#include "io/write/records.hpp"

namespace chomp::cli {

/// Returns when the game is over, the player quits or the input ends. Throws LimitError before the
/// first move if the engine could not play perfectly.
void play_match(const Game::Ptr& start, bool engine_starts, std::istream& input, io::Output output);

}  // namespace chomp::cli
