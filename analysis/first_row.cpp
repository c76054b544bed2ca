#include "chomp/analysis/first_row.hpp"

#include <algorithm>

namespace chomp {

FirstRow find_first_row(Oracle& oracle, const std::vector<int>& lower_rows) {
  std::vector<int> rows{lower_rows.empty() ? 1 : std::max(1, lower_rows[0])};
  rows.insert(rows.end(), lower_rows.begin(), lower_rows.end());
  const Position shortest(rows);
  rows = shortest.rows();
  if (shortest.is_hook()) rows[0] = shortest.height();  // Spares a walk up a long arm.

  Answer last = oracle.query(Position(rows));
  // Otherwise the search ends: each bite of a lower row wins at one length at most.
  if (last.outcome == Outcome::N && last.winning_moves.front().row > 1) {
    do {
      ++rows[0];
    } while (oracle.outcome(Position(rows)) == Outcome::N);
    last = oracle.query(Position(rows));
  }
  return {{rows.begin() + 1, rows.end()}, last};
}

}  // namespace chomp
