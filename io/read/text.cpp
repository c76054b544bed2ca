#include "io/read/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <cmath>

#include "chomp/error.hpp"

namespace chomp::io {

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return length < text.size() ? shown + "..." : shown;
}

std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t min,
                           std::uint64_t max) {
  text = trim(text);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || value < min || value > max) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not '{}'", what, min,
                                 max, excerpt(text)));
  }
  return value;
}

std::uint64_t parse_size(std::string_view text) {
  text = trim(text);
  double value = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), value, std::chars_format::fixed);
  const std::string unit = boost::to_lower_copy(std::string(trim({end, text.end()})));
  const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgtp").find(unit[0]);
  const bool known = power != std::string_view::npos &&
                     (unit.size() <= 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
  if (known) value = std::ldexp(value, 10 * static_cast<int>(power));
  if (error != std::errc{} || !known || !(value >= 1 && value < 0x1p63)) {
    throw InputError(fmt::format("'{}' is not a size: write it like 512M or 4G", excerpt(text)));
  }
  return static_cast<std::uint64_t>(value);
}

}  // namespace chomp::io
