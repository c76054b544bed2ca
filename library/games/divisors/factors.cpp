#include "library/games/divisors/factors.hpp"

#include <fmt/format.h>

#include <boost/multiprecision/miller_rabin.hpp>
#include <random>

#include "chomp/error.hpp"

namespace chomp::divisors {
namespace {

constexpr unsigned kTrialLimit = 1U << 16U;

[[noreturn]] void too_hard() {
  throw LimitError(
      "the number is too hard to factor: write it as a product of primes of up to "
      "150 digits, like 2^9*3^41");
}

/// Pollard's rho method. It finds primes of up to about 11 digits.
BigInt find_divisor(const BigInt& composite) {
  constexpr int kBatch = 32;
  int budget = 60'000'000 / (64 + static_cast<int>(msb(composite)));
  for (int shift = 1; budget > 0; ++shift) {
    const auto next = [&](const BigInt& x) { return (x * x + shift) % composite; };
    BigInt slow = 2;
    BigInt fast = 2;
    BigInt divisor = 1;
    for (; divisor == 1 && budget > 0; budget -= kBatch) {
      BigInt product = 1;
      for (int i = 0; i < kBatch; ++i) {
        slow = next(slow);
        fast = next(next(fast));
        product = product * abs(slow - fast) % composite;
      }
      divisor = gcd(product, composite);
    }
    if (divisor != 1 && divisor != composite) return divisor;
  }
  too_hard();
}

/// `number` has no prime below kTrialLimit.
void add_large(const BigInt& number, int exponent, Factors& factors) {
  if (number == 1) return;
  if (msb(number) >= 500) too_hard();
  std::mt19937_64 random(1);
  if (msb(number) < 32 || miller_rabin_test(number, 32, random)) {
    factors[number] += exponent;
    return;
  }
  const BigInt divisor = find_divisor(number);
  add_large(divisor, exponent, factors);
  add_large(number / divisor, exponent, factors);
}

}  // namespace

Factors factorize(const Product& product) {
  value_of(product);
  Factors factors;
  for (auto [base, exponent] : product) {
    if (exponent == 0) continue;
    for (unsigned prime = 2; prime < kTrialLimit && base > 1; ++prime) {
      for (; base % prime == 0; base /= prime) factors[prime] += exponent;
    }
    add_large(base, exponent, factors);
  }
  return factors;
}

}  // namespace chomp::divisors
