#include "apps/shell/command.hpp"

#include <fmt/format.h>

#include <utility>

#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::shell {

void Arguments::set(const std::string& name, std::vector<std::string> values) {
  values_[name] = std::move(values);
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::string Arguments::text(const std::string& name, const std::string& fallback) const {
  return has(name) ? values_.at(name).back() : fallback;
}

std::uint64_t Arguments::number(const std::string& name, std::uint64_t fallback, std::uint64_t min,
                                std::uint64_t max) const {
  return has(name) ? io::parse_number(text(name), name, min, max) : fallback;
}

void Arguments::require_either(const std::string& one, const std::string& other) const {
  if (!has(one) && !has(other)) throw InputError(fmt::format("give {} or {}", one, other));
}

Option Option::needs(const std::string& other) const {
  Option option = *this;
  option.needed.push_back(other);
  return option;
}

Option Option::excludes(std::vector<std::string> others) const {
  Option option = *this;
  option.excluded = std::move(others);
  return option;
}

}  // namespace chomp::shell
