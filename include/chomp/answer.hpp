// What is known of one position.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chomp/cost.hpp"
#include "chomp/position.hpp"

#pragma GCC visibility push(default)
namespace chomp {

enum class Source { Store, Theorem, Computed, None, Record };

/// "store", "theorem", "computed", "none" or "record".
std::string_view to_string(Source source);

/// How to answer a position whose winning moves are unknown, and what is proved without that.
struct Advice {
  Position shape;  ///< The cheapest solve that would answer it: of all that fits within this.
  Estimate cost;   ///< Of that solve.
  Outcome known_outcome = Outcome::Unknown;
  std::string_view reason{};  ///< Why the outcome is known.
  Box box{};                  ///< The box around the position. Solving it answers too.
};

/// "run chomp solve 100^3,3^40 (about ...)", or that the shape is out of reach.
std::string to_string(const Advice& advice);

struct Answer {
  Position position;
  Outcome outcome = Outcome::Unknown;
  std::vector<Bite> winning_moves{};  ///< All of them, sorted.
  Source source = Source::None;
  std::optional<Advice> remedy{};  ///< If the outcome is unknown.
};

/// "not solved: run chomp solve ...", for an answer with a remedy.
std::string why_unknown(const Answer& answer);
/// Returns the answer, or throws LimitError with that text.
Answer require_known(Answer answer);

struct QueryOptions {
  /// The record answers a large board, but not the positions within it. So a game must not start
  /// from it.
  bool uses_record = true;
  /// Whether to look for what was solved since the last query. A batch is quicker without.
  bool rereads_store = true;
};

/// The length of the first row that makes a position P. There is at most one, since a longer row
/// can be bitten down to it.
struct FirstRow {
  std::vector<int> lower_rows;
  /// P: `last.position` is the one. N: no length makes it P, which `last` proves by a bite in the
  /// first row that works at every length. Unknown: every shorter length than `last`'s is N.
  Answer last;
};

/// How the winner plays on in a position of two rows or columns, a hook or a square.
std::optional<std::string_view> strategy_in_words(const Position& position);

/// Gale's argument. It holds in any number of dimensions, if one cell lies beyond all the others.
inline constexpr std::string_view kStrategyStealing =
    "strategy stealing: if the smallest move lost, the reply to it would win as a first move";

}  // namespace chomp
#pragma GCC visibility pop
