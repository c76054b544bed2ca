#include "chomp/answer.hpp"

#include <fmt/format.h>

#include "chomp/units.hpp"
#include "solver/core/shape.hpp"

namespace chomp {

std::string_view to_string(Source source) {
  constexpr std::string_view kNames[] = {"store",  "theorem",   "computed", "none",
                                         "record", "shortened", "periods",  "arms"};
  return kNames[static_cast<int>(source)];
}

std::string to_string(const Advice& advice) {
  if (advice.patience) {
    return fmt::format("run chomp query with --time {}min ({})", advice.patience->minutes,
                       format_cost(advice.patience->cost));
  }
  const Shape shape(advice.shape);
  if (!shape.size()) {
    return fmt::format("chomp solve {} is out of reach: its ranks need more than 63 bits",
                       to_string(shape));
  }
  return fmt::format("run chomp solve {} ({})", to_string(shape), format_cost(advice.cost));
}

std::string to_string(const Pattern& pattern) {
  return rows_text(pattern.above) + (pattern.above.empty() ? "?" : ",?") +
         (pattern.below.empty() ? "" : ",") + rows_text(pattern.below);
}

}  // namespace chomp
