#include "io/big_int.hpp"

#include <fmt/format.h>

#include "chomp/error.hpp"

namespace chomp {

BigInt value_of(const Product& product) {
  static const BigInt kBound = pow(BigInt(10), kMaxDigits);
  BigInt value = 1;
  for (const auto& [base, exponent] : product) {
    const bool in_reach = std::uint64_t{msb(base)} * exponent <= msb(kBound);
    if (!in_reach || (value *= pow(base, exponent)) >= kBound) {
      throw LimitError(fmt::format("the number is past the limit of {} digits", kMaxDigits));
    }
  }
  return value;
}

}  // namespace chomp
