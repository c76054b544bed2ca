// Whole numbers of any size.
#pragma once

// GCC 12 sees an overflow in a copy that Boost 1.74 guards.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/multiprecision/cpp_int.hpp>
#pragma GCC diagnostic pop

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chomp {

using BigInt = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                             boost::multiprecision::et_off>;

/// Nothing unless `text` is decimal digits, and not all zeros.
inline std::optional<BigInt> parse_positive(std::string_view text) {
  const std::size_t first = text.find_first_not_of('0');  // Boost would read 010 as octal.
  if (first == std::string_view::npos ||
      text.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return BigInt(std::string(text.substr(first)));
}

inline std::vector<std::string> in_decimal(const std::vector<BigInt>& numbers) {
  std::vector<std::string> texts;
  texts.reserve(numbers.size());
  for (const BigInt& number : numbers) texts.push_back(number.str());
  return texts;
}

/// In decimal, separated by spaces.
inline std::string list_numbers(const std::vector<BigInt>& numbers) {
  std::string list;
  for (const BigInt& number : numbers) list += (list.empty() ? "" : " ") + number.str();
  return list;
}

inline constexpr int kMaxDigits = 10'000;

/// A number as it was written: bases, which need not be prime, each with its exponent.
using Product = std::vector<std::pair<BigInt, int>>;

/// Throws LimitError past kMaxDigits.
BigInt value_of(const Product& product);

}  // namespace chomp
