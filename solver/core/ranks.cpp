#include "solver/core/ranks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "chomp/error.hpp"

namespace chomp {

std::optional<Rank> box_size(Box box) {
  constexpr Rank kLimit = std::numeric_limits<std::int64_t>::max();
  const auto [short_side, long_side] = box.upright();
  if (short_side < 0) return 0;
  Rank size = 1;
  for (Rank k = 1; k <= static_cast<Rank>(short_side); ++k) {
    // size * (long_side + k) / k is exact. Dividing first keeps it within 64 bits.
    const Rank common = std::gcd(size, k);
    const Rank factor = (long_side + k) / (k / common);
    if (size / common > kLimit / factor) return std::nullopt;
    size = size / common * factor;
  }
  return size;
}

double approximate_size(Box box) {
  const auto [short_side, long_side] = box.upright();
  double size = 1;
  for (int k = 1; k <= short_side && std::isfinite(size); ++k) size = size * (long_side + k) / k;
  return size;
}

int widest_within(int rows, Rank ranks) {
  int fits = -1;
  int too_wide = kMaxSide + 1;
  while (too_wide - fits > 1) {
    const int middle = std::midpoint(fits, too_wide);
    const auto size = box_size({rows, middle});
    (size && *size <= ranks ? fits : too_wide) = middle;
  }
  return fits;
}

Ranker::Ranker(Box box) : box_(box), stride_(box.cols + 2) {
  if (!box_size(box)) throw LimitError("the ranks of " + to_string(box) + " need over 63 bits");
  sizes_.resize((box.rows + 1) * stride_);
  for (int k = 0; k <= box.rows; ++k) {
    for (int w = 0; w <= box.cols; ++w) {
      sizes_[k * stride_ + 1 + w] = k == 0 ? 1 : size(k, w - 1) + size(k - 1, w);
    }
  }
}

Rank Ranker::rank(std::span<const int> rows) const {
  Rank sum = 0;
  int k = box_.rows;
  for (const int length : rows) sum += size(k--, length - 1);
  return sum;
}

int Ranker::first_row(int k, Rank rank) const {
  const auto begin = sizes_.begin() + k * stride_ + 1;
  return static_cast<int>(std::upper_bound(begin, begin + box_.cols + 1, rank) - begin);
}

std::vector<int> Ranker::unrank(Rank rank) const {
  std::vector<int> rows;
  rows.reserve(box_.rows);
  for (int k = box_.rows; k > 0; --k) {
    rows.push_back(first_row(k, rank));
    rank -= size(k, rows.back() - 1);
  }
  return rows;
}

}  // namespace chomp
