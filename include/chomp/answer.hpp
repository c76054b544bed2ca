// What is known of one position.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chomp/cost.hpp"
#include "chomp/position.hpp"

namespace chomp {

enum class Source { Store, Theorem, Computed, None, Record };

/// "store", "theorem", "computed", "none" or "record".
std::string_view to_string(Source source);

/// The solve of the box around a position, which would answer it. Advice may know a cheaper one.
struct Remedy {
  Box box;
  Estimate cost;
};

/// "run chomp solve 20x20 (about ...)", or that the box is out of reach.
std::string to_string(const Remedy& remedy);

/// What can still be said of a position whose winning moves are unknown.
struct Advice {
  Position shape;  ///< The cheapest solve that would answer it: of all that fits within this.
  Estimate cost;
  Outcome known_outcome = Outcome::Unknown;  ///< If it is proved even so.
  std::string_view reason{};                 ///< Why that is so.
};

/// "run chomp solve 100^3,3^40 (about ...)", or that the shape is out of reach.
std::string to_string(const Advice& advice);

struct Answer {
  Position position;
  Outcome outcome = Outcome::Unknown;
  std::vector<Bite> winning_moves{};  ///< All of them, sorted.
  Source source = Source::None;
  std::optional<Remedy> remedy{};  ///< If the outcome is unknown.
};

}  // namespace chomp
