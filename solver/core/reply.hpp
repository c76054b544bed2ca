#pragma once

#include <optional>

#include "chomp/answer.hpp"

namespace chomp {

/// An answer as the programs give it: with advice, and never a remedy, if the outcome is unknown.
struct Reply : Answer {
  std::optional<Advice> advice{};
};

}  // namespace chomp
