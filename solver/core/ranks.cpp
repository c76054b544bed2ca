#include "solver/core/ranks.hpp"

#include <utility>

#include "chomp/error.hpp"

namespace chomp {

Ranker::Ranker(Shape shape) : shape_(std::move(shape)) {
  if (!shape_.size()) throw LimitError("the ranks of " + to_string(shape_) + " need over 63 bits");
  for (int k = 0, rows = shape_.rows(); k <= rows; ++k) {
    sizes_.push_back(0);
    levels_.push_back({std::ssize(sizes_), shape_.length(rows - k + 1)});
    for (int w = 0; w <= shape_.length(std::max(1, rows - k)); ++w) {
      sizes_.push_back(sizes_.back() + (w == 0 ? 1 : w <= bound(k) ? sizes(k - 1)[w] : 0));
    }
    rows_below_.resize(bound(k) + 1, std::max(0, k - 1));
  }
}

int Ranker::widest(int k, Rank ranks) const {
  return ranks >= size(k, bound(k)) ? shape_.cols() : first_row(k, ranks) - 1;
}

Rank Ranker::rank(std::span<const int> rows) const {
  Rank sum = 0;
  int k = shape_.rows();
  for (const int length : rows) sum += sizes(k--)[length - 1];
  return sum;
}

int Ranker::first_row(int k, Rank rank) const {
  return static_cast<int>(std::upper_bound(sizes(k), sizes(k) + bound(k) + 1, rank) - sizes(k));
}

std::vector<int> Ranker::unrank(Rank rank) const {
  std::vector<int> rows;
  rows.reserve(shape_.rows());
  for (int k = shape_.rows(); k > 0; --k) {
    rows.push_back(first_row(k, rank));
    rank -= sizes(k)[rows.back() - 1];
  }
  return rows;
}

}  // namespace chomp
