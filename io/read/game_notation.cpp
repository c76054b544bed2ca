#include "io/read/game_notation.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <climits>

#include "chomp/error.hpp"
#include "chomp/position.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

std::vector<std::string> split_at(std::string_view text, const char* separators) {
  std::string plain = boost::replace_all_copy(std::string(text), "\u00d7", "x");
  boost::replace_all(plain, "\u00b7", "*");
  boost::replace_all(plain, "**", "^");
  std::vector<std::string> parts;
  return boost::split(parts, plain, boost::is_any_of(separators));
}

BigInt positive(std::string_view text) {
  if (auto number = parse_positive(trim(text))) return *number;
  throw InputError(fmt::format("'{}' is not a positive whole number", excerpt(text)));
}

}  // namespace

Product parse_product(std::string_view text) {
  Product product;
  for (const std::string& power : split_at(text, "*x")) {
    const std::size_t caret = power.find('^');
    const std::uint64_t exponent =
        caret == std::string::npos
            ? 1
            : parse_number(power.substr(caret + 1), "an exponent", 0, INT_MAX);
    product.emplace_back(positive(power.substr(0, caret)), exponent);
  }
  return product;
}

std::vector<BigInt> parse_products(std::string_view text) {
  const bool has_powers = text.find_first_not_of("0123456789,; ") != std::string_view::npos;
  std::vector<BigInt> numbers;
  for (const std::string& part : split_at(text, has_powers ? ",;" : ",; ")) {
    if (!trim(part).empty()) numbers.push_back(value_of(parse_product(part)));
  }
  return numbers;
}

std::vector<int> parse_sides(std::string_view text) {
  std::vector<int> sides;
  for (const std::string& side : split_at(text, "xX")) {
    sides.push_back(
        static_cast<int>(parse_number(side, "each side of a cuboid like 3x3x3", 1, INT_MAX)));
    validate({1, sides.back()});
  }
  return sides;
}

std::vector<BigInt> parse_picks(std::string_view text, bool allow_zero) {
  std::vector<BigInt> picks;
  for (const std::string& word : split_at(text, ", \t\r")) {
    if (!word.empty()) picks.push_back(allow_zero && word == "0" ? 0 : positive(word));
  }
  if (picks.empty()) throw InputError("there is no number");
  return picks;
}

std::vector<std::string> split_command(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    if (c == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += text[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0 || words.empty()) {
    throw InputError(
        fmt::format("the command '{}' is empty, or has an unclosed quote", excerpt(text)));
  }
  return words;
}

}  // namespace chomp::io
