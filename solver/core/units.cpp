#include "chomp/units.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <initializer_list>

namespace chomp {
namespace {

struct Unit {
  const char* name;
  double size;
  double below;  ///< From this many on, the next unit is used.
};

std::string scaled(double value, std::initializer_list<Unit> units) {
  const Unit* unit = units.begin();
  while (unit + 1 != units.end() && value / unit->size >= unit->below) ++unit;
  value /= unit->size;
  if (!std::isfinite(value)) return fmt::format("more than 1e+280 {}", unit->name);
  if (value < 10 || value >= 1e6) return fmt::format("{:.2g} {}", value, unit->name);
  return fmt::format("{:.0f} {}", value, unit->name);
}

}  // namespace

std::string format_count(std::uint64_t count) {
  return fmt::format("{}", fmt::group_digits(count));
}

std::string format_bytes(double bytes) {
  // A limit such as 3G, 1.5G or 1500M reads back as it was given. Other sizes are rounded.
  constexpr const char* kNames[] = {"KiB", "MiB", "GiB", "TiB", "PiB"};
  for (int power = std::ssize(kNames); power > 0; --power) {
    const double value = std::ldexp(bytes, -10 * power);
    const double tenths = std::round(10 * value) / 10;
    if (value >= 1 && value < 1e4 && std::floor(std::ldexp(tenths, 10 * power)) == bytes) {
      return fmt::format("{} {}", tenths, kNames[power - 1]);
    }
  }
  return scaled(bytes, {{"B", 1, 1024},
                        {"KiB", 0x1p10, 1024},
                        {"MiB", 0x1p20, 1024},
                        {"GiB", 0x1p30, 1024},
                        {"TiB", 0x1p40, 1024},
                        {"PiB", 0x1p50, 0}});
}

std::string format_seconds(double seconds) {
  return scaled(seconds, {{"s", 1, 120},
                          {"min", 60, 120},
                          {"h", 3600, 48},
                          {"days", 86400, 730},
                          {"years", 365.25 * 86400, 0}});
}

std::string format_digest(std::uint64_t digest) {
  return fmt::format("{:016x}", digest);
}

std::string format_cost(const Estimate& cost) {
  const std::string time = format_seconds(cost.seconds);
  std::string host =
      fmt::format("{}{}, {} of memory and {} of disk", time.starts_with("more") ? "" : "about ",
                  time, format_bytes(cost.memory_bytes), format_bytes(cost.disk_bytes));
  if (cost.gpu.empty()) return host;
  return fmt::format("{}, with {} on {}", host, format_bytes(cost.gpu_bytes), cost.gpu);
}

std::string shell_word(const std::string& word) {
  const auto is_plain = boost::is_from_range('a', 'z') || boost::is_from_range('A', 'Z') ||
                        boost::is_any_of("0123456789_./,-");
  if (!word.empty() && boost::all(word, is_plain)) return word;
  return "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

}  // namespace chomp
