// What people type for the related games. Each function throws InputError for anything else.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/big_int.hpp"

namespace chomp::io {

/// A positive number, or a product of powers such as "2^9*3^41".
Product parse_product(std::string_view text);

/// Such numbers, separated by commas, semicolons or spaces.
std::vector<BigInt> parse_products(std::string_view text);

/// The sides of a cuboid, such as "3x3x3".
std::vector<int> parse_sides(std::string_view text);

/// Positive numbers, separated by commas or spaces. If `allow_zero`, 0 too.
std::vector<BigInt> parse_picks(std::string_view text, bool allow_zero);

/// Splits a command into words. Quotes and backslashes group them as in a shell, but nothing is
/// expanded and no other character is special.
std::vector<std::string> split_command(std::string_view text);

}  // namespace chomp::io
