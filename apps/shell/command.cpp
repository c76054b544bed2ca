#include "apps/shell/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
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

void Arguments::allow_one_of(const std::vector<std::string>& names) const {
  std::vector<std::string> given = names;
  std::erase_if(given, [this](const std::string& name) { return !has(name); });
  if (given.size() > 1) throw InputError(given[0] + " and " + given[1] + " do not go together");
}

void Arguments::require_one_of(const std::vector<std::string>& names) const {
  allow_one_of(names);
  if (std::ranges::any_of(names, [this](const std::string& name) { return has(name); })) return;
  throw InputError(fmt::format("give {}", fmt::join(names, " or ")));
}

void Arguments::require_for(const std::string& name,
                            const std::vector<std::string>& dependents) const {
  for (const std::string& dependent : dependents) {
    if (has(dependent) && !has(name)) throw InputError(fmt::format("{} needs {}", dependent, name));
  }
}

}  // namespace chomp::shell
