// Three-row Chomp by its recurrence. For rows q >= r below, at most one first row p makes (p, q, r)
// P: the least p >= q that is neither the first row of a P-position (p, q', min(q', r)) with q' <
// q, nor of one (p, q, r') with r' < r. Once p = q, no longer second row has one.
//
// For a fixed r the P-positions thus either end, or p - q becomes periodic in q (Byrnes, 2003).
// Each period here is proved: it is reported only when the recurrence's whole state has repeated.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "chomp/monitor.hpp"

namespace chomp::three_rows {

/// The P-positions (q + excess, q, length). Further rows may follow the third.
struct ThirdRow {
  int length = 0;
  int period = 0;  ///< The least; 0 if they end.
  int start = 0;   ///< The least q from which they are periodic, or else the q of the last one.
  /// From q = length on, to the last P-position or to the end of the first period.
  std::vector<int> excesses;

  /// For any q >= length that has a P-position.
  [[nodiscard]] int excess(int q) const {
    return excesses[(period == 0 || q < start ? q : start + (q - start) % period) - length];
  }
  /// That of the P-position, if there is one, for any q >= length.
  [[nodiscard]] std::optional<int> first_row(int q) const {
    if (excesses.empty() || (period == 0 && q > start)) return std::nullopt;
    return q + excess(q);
  }
};

/// The memory that third rows up to `last` need.
double estimate_bytes(int last);

/// Visits the third rows from 0 to `last`, until `visit` returns false.
void solve(int last, const std::function<bool(const ThirdRow&)>& visit,
           const Resources& resources = {});

}  // namespace chomp::three_rows
