// The record: the winning openings in results/openings.tsv, and which of them results/proofs.tsv
// proves. Both are built into the program.
#pragma once

#include <optional>
#include <string_view>

#include "chomp/chomp.hpp"

namespace chomp {

/// Whether it is a board, or what one bite leaves of the board around it. The record knows of no
/// other positions, and this does not have to read it.
bool is_board_or_opened(const Position& position);

/// The answer for a recorded board, or for what one of its winning openings leaves.
std::optional<Answer> answer_on_record(const Position& position);

/// Why the player to move wins, if `position` is a recorded board after an opening that loses, or
/// after one that wins and any reply.
std::optional<std::string_view> why_record_says_n(const Position& position);

/// The built-in files, by name.
std::string_view embedded_record(std::string_view name);

}  // namespace chomp
