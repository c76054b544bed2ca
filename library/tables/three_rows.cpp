#include "library/tables/three_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "chomp/error.hpp"
#include "chomp/units.hpp"

namespace chomp {
namespace {

using Terms = std::vector<std::uint64_t>;

/// The P-positions of 3xn.
Terms count_p_positions(int last, const Resources& resources) {
  Terms counts(last + 1);
  for_each_third_row(
      last,
      [&](const ThirdRow& row) {
        for (int q = row.length; q <= (row.period == 0 ? std::min(row.start, last) : last); ++q) {
          if (const int p = q + row.excess(q); p <= last) ++counts[p];
        }
      },
      resources);
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

/// Of the P-positions (p, p, r), the p or the r. More than half of all third rows have one.
Terms list_endings(int last, int ThirdRow::*field, const Resources& resources) {
  const int bound = last + last / 4 * 3 + 16;
  require_third_rows(bound, resources);
  Terms terms;
  three_rows::solve(
      bound,
      [&](const ThirdRow& row) {
        if (row.period == 0) terms.push_back(row.*field);
        return std::ssize(terms) <= last;
      },
      resources);
  if (std::ssize(terms) <= last)
    throw LimitError(fmt::format("only {} terms were found", terms.size()));
  return terms;
}

}  // namespace

Period period_of(std::vector<int> lower_rows, const ThirdRow& row) {
  std::erase(lower_rows, 0);
  Period period{std::move(lower_rows), row.period};
  if (!row.excesses.empty()) (row.period > 0 ? period.start : period.end) = row.start;
  period.excesses.assign(row.excesses.end() - row.period, row.excesses.end());
  return period;
}

void require_third_rows(int last, const Resources& resources) {
  if (last < 0) throw InputError("a length cannot be negative");
  const auto memory = static_cast<double>(resources.memory);
  if (last > kMaxThirdRow) {
    throw LimitError(
        fmt::format("that needs third rows up to {}, past the limit of {}", last, kMaxThirdRow));
  }
  if (three_rows::estimate_bytes(last) > memory) {
    throw LimitError(fmt::format("third rows up to {} need {} of memory, but the limit is {}", last,
                                 format_bytes(three_rows::estimate_bytes(last)),
                                 format_bytes(memory)));
  }
}

void for_each_third_row(int last, const std::function<void(const ThirdRow&)>& visit,
                        const Resources& resources) {
  require_third_rows(last, resources);
  three_rows::solve(
      last,
      [&](const ThirdRow& row) {
        visit(row);
        return true;
      },
      resources);
}

std::vector<std::vector<Bite>> three_row_openings(int last, const Resources& resources) {
  require_third_rows(last, resources);
  std::vector<std::vector<Bite>> openings(last + 1);
  const auto add = [&](int width, Bite bite) {
    if (width > last) return;
    auto& moves = openings[width];
    moves.insert(std::upper_bound(moves.begin(), moves.end(), bite), bite);
  };
  // A bite leaves (n, r, r) or (n, n, r), or else a rectangle, which is never P.
  for_each_third_row(
      last,
      [&](const ThirdRow& row) {
        add(row.length + row.excesses.front(), {2, row.length + 1});
        if (row.period == 0) add(row.start, {3, row.length + 1});
      },
      resources);
  return openings;
}

ThreeRowSheet three_row_sheet(int third_row, const Resources& resources) {
  constexpr int kLongestDrawn = 1000;
  if (third_row > kLongestDrawn) {
    throw LimitError(fmt::format("a sheet has a third row of at most {}", kLongestDrawn));
  }
  require_third_rows(third_row, resources);
  // The P-positions keep within about 0.7 r in z, and settle by 0.4 r in y.
  const int side = 10 + third_row * 4 / 5;
  ThreeRowSheet sheet{third_row, std::vector<std::vector<int>>(side), {}};
  const auto add = [&](const ThirdRow& row) {
    for (int y = 0, q = third_row; y < side; ++y, ++q) {
      const std::optional<int> own = row.first_row(q);
      if (row.length == third_row) {
        if (own) sheet.p_positions.push_back(*own - q);
        continue;
      }
      // By a bite in the third row, and by one in the second.
      for (const std::optional<int> p : {own, row.first_row(row.length)}) {
        if (p && *p >= q && *p < q + side) sheet.won[y].push_back(*p - q);
      }
    }
  };
  for_each_third_row(third_row, add, resources);
  for (std::vector<int>& won : sheet.won) {
    std::ranges::sort(won);
    won.erase(std::ranges::unique(won).begin(), won.end());
  }
  return sheet;
}

Terms three_row_sequence(const std::string& name, int last, const Resources& resources) {
  require_third_rows(last, resources);
  if (name == "A029899") return count_p_positions(last, resources);
  if (name == "A029901") return list_endings(last, &ThirdRow::start, resources);
  if (name == "A029902") return list_endings(last, &ThirdRow::length, resources);
  if (name != "A029900") throw InputError("the three-row sequences are A029899 to A029902");
  Terms terms;
  for_each_third_row(
      last, [&](const ThirdRow& row) { terms.push_back(row.length + row.excesses.front()); },
      resources);
  return terms;
}

}  // namespace chomp
