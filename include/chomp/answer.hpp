// What is known of one position.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chomp/cost.hpp"
#include "chomp/position.hpp"

namespace chomp {

enum class Source { Store, Theorem, Computed, None };

/// "store", "theorem", "computed" or "none".
std::string_view to_string(Source source);

/// The solve that would answer a position.
struct Remedy {
  Box box;
  Estimate cost;
};

/// "run chomp solve 20x20 (about ...)", or that the box is out of reach.
std::string to_string(const Remedy& remedy);

struct Answer {
  Position position;
  Outcome outcome = Outcome::Unknown;
  std::vector<Bite> winning_moves{};  ///< All of them, sorted.
  Source source = Source::None;
  std::optional<Remedy> remedy{};  ///< If the outcome is unknown.
};

}  // namespace chomp
