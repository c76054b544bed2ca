// The length of the first row that makes a position P. There is at most one, since a longer row can
// be bitten down to it.
#pragma once

#include <optional>
#include <vector>

#include "chomp/analysis/query.hpp"

namespace chomp {

struct FirstRow {
  std::vector<int> lower_rows;
  /// P: `last.position` is the one. N: no length makes it P, which `last` proves by a bite in the
  /// first row that works at every length. Unknown: every shorter length than `last`'s is N.
  Answer last;
};

/// `lower_rows` may be empty.
FirstRow find_first_row(Oracle& oracle, const std::vector<int>& lower_rows);

}  // namespace chomp
