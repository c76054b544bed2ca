// The public types of the upper layers, as text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "chomp/proof.hpp"
#include "chomp/search.hpp"
#include "chomp/store.hpp"

namespace chomp {

std::string to_string(const Index& index) {
  return fmt::to_string(fmt::join(index.numbers, ","));
}

std::string_view to_string(Finding::Kind kind) {
  constexpr std::string_view kNames[] = {"wrong", "extra", "missing", "left out", "unknown"};
  return kNames[static_cast<int>(kind)];
}

std::string_view to_string(SearchLimit limit) {
  constexpr std::string_view kNames[] = {"positions", "time", "disk", "memory", "size"};
  return kNames[static_cast<int>(limit)];
}

std::string_view to_string(Holder holder) {
  return holder == Holder::User ? "user" : "search";
}

}  // namespace chomp
