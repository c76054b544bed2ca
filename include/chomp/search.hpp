// What a search is given, and what it finds.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "chomp/cost.hpp"
#include "chomp/position.hpp"

#pragma GCC visibility push(default)
namespace chomp {

/// At least one of the three limits must be set.
struct SearchBudget {
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();
  static constexpr int kMostRows = 33;  ///< The next square has too many positions to be ranked.

  int fewest_rows = 1;
  int most_rows = 1;
  double positions = kUnlimited;  ///< Of one board.
  double seconds = kUnlimited;
  double disk = kUnlimited;  ///< What the search may add to the store at any one time.
  bool keeps_tables = false;
  bool proves = false;  ///< A board then counts only once it is proved.
};

/// What keeps a search from the next board.
enum class SearchLimit { Positions, Time, Disk, Memory, Size };

/// "positions", "time", "disk", "memory" or "size".
std::string_view to_string(SearchLimit limit);

struct SearchedBoard {
  Box board;
  std::vector<Bite> openings;
  std::uint64_t p_positions = 0;
  std::uint64_t digest = 0;
  bool operator==(const SearchedBoard&) const = default;
};

/// How far one number of rows is complete.
struct SearchReach {
  Box box;  ///< It has fewer columns than rows if not even the square is reached.
  SearchLimit limit = SearchLimit::Positions;
  Estimate cost{};  ///< In a dry run: the time of all its solves, and the room of the largest.
  Estimate next{};  ///< Of the next wider box.
};

}  // namespace chomp
#pragma GCC visibility pop
