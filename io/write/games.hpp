// Writing the results of the related games. In JSON, numbers that can pass 2^53 are strings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chomp/games.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

// With no list of winning moves, these two say that the game is a whole cuboid and so a win, but
// that its moves are out of reach.
void write_divisors(Output output, const std::string& number, const std::vector<std::string>& named,
                    const std::optional<std::vector<std::string>>& winning);
void write_cuboid(Output output, const std::vector<int>& sides,
                  const std::optional<std::vector<std::vector<int>>>& winning);

void write_takeaway(Output output, std::uint64_t tokens, takeaway::Rules rules,
                    std::optional<takeaway::Takes> winning);

}  // namespace chomp::io
