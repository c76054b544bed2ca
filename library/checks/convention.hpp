// Reading a move that is written in another convention.
#pragma once

#include <span>
#include <vector>

#include "io/read/listed.hpp"

namespace chomp {

/// The move that `written` means. Where bites have the same size, it takes one of `preferred`.
[[nodiscard]] Bite read_move(const Convention& convention, Bite written, const Subject& subject,
                             std::span<const Bite> preferred);

/// The more usual ones first.
std::vector<Convention> all_conventions();

}  // namespace chomp
