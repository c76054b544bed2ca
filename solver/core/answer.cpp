#include "chomp/answer.hpp"

#include <fmt/format.h>

#include "solver/core/ranks.hpp"
#include "solver/core/units.hpp"

namespace chomp {

std::string_view to_string(Source source) {
  constexpr std::string_view kNames[] = {"store", "theorem", "computed", "none"};
  return kNames[static_cast<int>(source)];
}

std::string to_string(const Remedy& remedy) {
  if (!box_size(remedy.box)) {
    return fmt::format("chomp solve {} is out of reach: its ranks need more than 63 bits",
                       to_string(remedy.box));
  }
  return fmt::format("run chomp solve {} ({})", to_string(remedy.box), format_cost(remedy.cost));
}

}  // namespace chomp
