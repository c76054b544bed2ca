// Numbers as products of primes.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "games/big_int.hpp"

namespace chomp::divisors {

inline constexpr int kMaxDigits = 10'000;

/// Exponents, by prime.
using Factors = std::map<BigInt, int>;

/// A number as it was written: bases, which need not be prime, each with its exponent.
using Product = std::vector<std::pair<BigInt, int>>;

/// Throws LimitError past kMaxDigits.
BigInt value_of(const Product& product);

/// Throws LimitError past kMaxDigits, or if a base cannot be factored in about a second. Primes
/// above 2^32 are probable primes, by 32 rounds of Miller-Rabin.
Factors factorize(const Product& product);

}  // namespace chomp::divisors
