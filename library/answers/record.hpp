// The record: the winning openings in results/openings.tsv, which are built into the program.
#pragma once

#include <optional>
#include <string_view>

#include "chomp/chomp.hpp"

namespace chomp {

/// Whether it is a board, or what one bite leaves of the board around it. The record knows of no
/// other positions, and this does not have to read it.
bool is_board_or_opened(const Position& position);

/// All winning moves of a recorded board, and none for what one of them leaves.
std::optional<std::vector<Bite>> winning_moves_on_record(const Position& position);

/// Why the player to move wins, if `position` is a recorded board after an opening that loses, or
/// after one that wins and any reply.
std::optional<std::string_view> why_record_says_n(const Position& position);

/// The built-in files, by name. There is only "openings.tsv".
std::string_view embedded_record(std::string_view name);

}  // namespace chomp
