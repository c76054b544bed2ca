// Numbers as products of primes.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "io/big_int.hpp"

namespace chomp::divisors {

/// Exponents, by prime.
using Factors = std::map<BigInt, int>;

/// Throws LimitError past kMaxDigits, or if a base cannot be factored in about a second. Primes
/// above 2^32 are probable primes, by 32 rounds of Miller-Rabin.
Factors factorize(const Product& product);

}  // namespace chomp::divisors
