#include "chomp/apps/cli/command.hpp"

#include <utility>

#include "chomp/io/text.hpp"

namespace chomp::cli {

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

}  // namespace chomp::cli
