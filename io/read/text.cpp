#include "io/read/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <map>

#include "chomp/error.hpp"

namespace chomp::io {

bool is_among(std::string_view word, std::string_view list) {
  return !word.empty() &&
         (' ' + std::string(list) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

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

int parse_choice(std::string_view text, std::string_view what,
                 const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, boost::to_lower_copy(std::string(text)));
  if (found != names.end()) return static_cast<int>(found - names.begin());
  throw InputError(fmt::format("{} must be one of {}", what, fmt::join(names, ", ")));
}

std::uint64_t parse_value(std::string_view cell, std::string_view what) {
  std::string digits(trim(cell));
  for (const char* const decimals : {".0", ".00", ",0", ",00"}) {
    if (digits.ends_with(decimals)) digits.erase(digits.find_last_of(".,"));
  }
  for (const char* const mark : {"\u00a0", "\u202f", "\\,", "{,}", " ", "'"}) {
    boost::replace_all(digits, mark, ",");
  }
  // Only the marks that stand before every third digit from the right are thousands separators.
  for (std::size_t end = digits.size(); end > 4 && digits[end - 4] == ','; end -= 4) {
    digits.erase(end - 4, 1);
  }
  std::uint64_t value = 0;
  const char* const last = digits.data() + digits.size();
  if (const auto [end, error] = std::from_chars(digits.data(), last, value);
      error != std::errc{} || end != last) {
    throw InputError(fmt::format("{} must be a whole number with all its digits, not '{}'",
                                 excerpt(what), excerpt(cell)));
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

std::pair<std::uint64_t, std::uint64_t> parse_range(std::string_view text, std::string_view what,
                                                    std::uint64_t min, std::uint64_t max) {
  const std::size_t dash = text.find('-');
  if (dash == 0 || (dash != std::string_view::npos && dash + 1 == text.size())) {
    throw InputError(fmt::format("'{}' is not a range: write it like 6-14", excerpt(text)));
  }
  const std::uint64_t low = parse_number(text.substr(0, dash), what, min, max);
  if (dash == std::string_view::npos) return {low, low};
  return {low, parse_number(text.substr(dash + 1), fmt::format("the end of {}", what), low, max)};
}

double parse_count(std::string_view text) {
  text = trim(text);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || !(value >= 1 && std::isfinite(value))) {
    throw InputError(
        fmt::format("'{}' is not a count: write it like 2000000 or 2e9", excerpt(text)));
  }
  return value;
}

double parse_seconds(std::string_view text) {
  static const std::map<std::string, double> units{{"", 1},     {"s", 1},    {"m", 60},
                                                   {"min", 60}, {"h", 3600}, {"d", 86400}};
  text = trim(text);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  const auto unit = units.find(boost::to_lower_copy(std::string(trim({end, text.end()}))));
  if (error != std::errc{} || unit == units.end() || !(value > 0 && std::isfinite(value))) {
    throw InputError(
        fmt::format("'{}' is not a time: write it like 90s, 45min, 8h or 2d", excerpt(text)));
  }
  return value * unit->second;
}

bool is_missing_value(std::string_view cell) {
  constexpr std::string_view kNames[] = {"#n/a", "#nv", "#n/d", "#n/b", "n/a", "na",
                                         "<na>", "nan", "null", "none", "nil", "error"};
  const std::string lower = boost::to_lower_copy(std::string(cell));
  if (std::ranges::count(kNames, lower) > 0 || lower.starts_with("err:")) return true;
  return cell.size() > 4 && cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')) &&
         std::ranges::none_of(cell, [](char c) { return c == ' ' || (c >= 'a' && c <= 'z'); });
}

bool starts_comment(std::string_view text) {
  return text.starts_with('#') && !is_missing_value(text.substr(0, text.find_first_of(" \t,;\"")));
}

bool cut_comment(std::string& text) {
  const std::size_t mark = text.find('#');
  if (mark == std::string::npos || !starts_comment(std::string_view(text).substr(mark)))
    return false;
  // A spreadsheet shows a number that is too wide for its cell as ####.
  const std::size_t end = text.find_first_not_of('#', mark);
  if (mark > 0 && text[mark - 1] != ' ' && text.compare(mark, 3, "###") == 0 &&
      (end == std::string::npos || text[end] != ' ')) {
    return false;
  }
  text.resize(mark > 0 && text[mark - 1] == '"' ? mark - 1 : mark);
  text.erase(text.find_last_not_of(' ') + 1);
  return true;
}

}  // namespace chomp::io
