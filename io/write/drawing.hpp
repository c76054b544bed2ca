// Positions drawn for the terminal.
//
//        1  2  3
//     1  X  #  *       X is the poison, and * a winning bite.
//     2  #  #
#pragma once

#include <string>
#include <vector>

#include "chomp/position.hpp"

namespace chomp::io {

/// Empty if the position does not fit a screen.
std::string draw(const Position& position, const std::vector<Bite>& marked, bool colour);

}  // namespace chomp::io
