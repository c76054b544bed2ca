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

enum class Source { Store, Theorem, Computed, None, Record, Shortened, Periods, Arms };

/// Its name in small letters.
std::string_view to_string(Source source);

/// The advice to ask again, and to allow more time.
struct Patience {
  double minutes = 0;
  Estimate cost;
};

/// How to answer a position whose winning moves are not all known, and what is proved without that.
struct Advice {
  Position shape;  ///< The cheapest solve that would answer it: of all that fits within this.
  Estimate cost;   ///< Of that solve.
  Outcome known_outcome = Outcome::Unknown;
  std::string_view reason{};  ///< Why the outcome is known.
  Box box{};                  ///< The box around the position. Solving it answers too.
  std::vector<Bite> known_winning_moves{};  ///< Sorted. There may be more.
  std::optional<Patience> patience{};       ///< If that is cheaper than the solve.
};

/// "run chomp solve 100^3,3^40 (about ...)", the same for more time, or that it is out of reach.
std::string to_string(const Advice& advice);

struct Answer {
  Position position;
  Outcome outcome = Outcome::Unknown;
  std::vector<Bite> winning_moves{};  ///< All of them, sorted.
  Source source = Source::None;
  std::optional<Advice> remedy{};  ///< If the outcome is unknown.
  std::optional<bool> proved{};    ///< If the source is the record: whether its board is proved.
};

/// "not solved: run chomp solve ...", for an answer with a remedy.
std::string why_unknown(const Answer& answer);
/// Returns the answer, or throws LimitError with the solve that would give it.
Answer require_known(Answer answer);

struct QueryOptions {
  /// The record answers a large board, but not the positions within it. So a game must not start
  /// from it. Without it, every position within one that is answered is answered too.
  bool uses_record = true;
  /// Whether to look for what was solved since the last query. A batch is quicker without.
  bool rereads_store = true;
  /// It also computes, in memory, what is estimated to take at most this long.
  double seconds = 0;
};

/// A position with one row left open, like ?,7,4,2 or 11,7,?.
struct Pattern {
  std::vector<int> above{};
  std::vector<int> below{};

  /// The open one, counted from 1.
  [[nodiscard]] int row() const { return static_cast<int>(above.size()) + 1; }
};

std::string to_string(const Pattern& pattern);

/// The length of the open row that makes a position P. There is at most one, since a longer row can
/// be bitten down to it. A last row may have the length 0.
struct FilledRow {
  Pattern pattern;
  /// P: its position is the one. N: no length makes it P. If it then has a move, that wins at every
  /// length. Unknown: its remedy would settle it.
  Answer answer;
  int ruled_out_below = 0;  ///< If it is unknown: all shorter lengths give N.
};

/// How the winner plays on in a position of two rows or columns, a hook or a square.
std::optional<std::string_view> strategy_in_words(const Position& position);

/// Gale's argument. It holds in any number of dimensions, if one cell lies beyond all the others.
inline constexpr std::string_view kStrategyStealing =
    "strategy stealing: if the smallest move lost, the reply to it would win as a first move";

}  // namespace chomp
#pragma GCC visibility pop
