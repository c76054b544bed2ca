#include "solver/cost/marking.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "solver/cost/cost_model.hpp"

namespace chomp::cost {

Marking::Marking(const Shape& shape, int rows)
    : ranker_(shape), bytes_per_rank_(block_bytes(shape, 1)) {
  // By the length of a row: in how many ways the rows above it can be filled.
  std::vector<double> above;
  for (int row = 0; row < std::min(rows, shape.rows()); ++row) {
    const int k = shape.rows() - row;
    above.resize(ranker_.bound(k) + 1, 1);
    std::vector<double>& excess = excess_.emplace_back(above.size());
    double share_as_long = 0;
    for (int length = ranker_.bound(k); length > 0; --length) {
      share_as_long += above[length] * static_cast<double>(ranker_.size(k - 1, length)) /
                       static_cast<double>(ranker_.total());
      excess[length - 1] = excess[length] + share_as_long;
    }
    std::partial_sum(above.rbegin(), above.rend(), above.rbegin());
  }
}

int Marking::reach(int row, Rank shadow_positions) const {
  return ranker_.widest(ranker_.box().rows - row - 1, shadow_positions) + 1;
}

double Marking::excess(int row, int length) const {
  return length < std::ssize(excess_[row]) ? excess_[row][length] : 0;
}

Bands Marking::best_bands(Rank shadow_positions) const {
  // By the first row that is still without a band: the fewest lists from there on, and the height
  // of the band that starts there.
  const int rows = static_cast<int>(excess_.size());
  std::vector<double> lists(rows, std::numeric_limits<double>::infinity());
  std::vector<int> heights(rows);
  lists.push_back(0);
  for (int last = rows - 1; last >= 0; --last) {
    const double shaded = excess(last, 0) - excess(last, reach(last, shadow_positions));
    double sum = kListsPerShadowPass + lists[last + 1];
    for (int top = last; top >= 0; --top) {
      sum += excess(top, 0) - shaded;
      if (sum >= lists[top]) continue;
      lists[top] = sum;
      heights[top] = last - top + 1;
    }
  }
  Bands bands;
  for (int top = 0; top < rows; top += heights[top]) bands.push_back(heights[top]);
  return bands;
}

template <typename Visit>
void Marking::for_each_row(const Caches& caches, Visit visit) const {
  auto band = caches.bands.begin();
  for (int row = 0, last = -1; row < std::ssize(excess_); ++row) {
    if (row > last) last += band == caches.bands.end() ? 1 : *band++;
    last = std::min(last, static_cast<int>(excess_.size()) - 1);
    const int shaded = reach(last, caches.shadow_positions);
    const int k = ranker_.box().rows - row;
    const Rank unread = row == last ? ranker_.size(k, shaded - 1) : 0;
    visit(excess(row, 0) - excess(last, 0) + excess(last, shaded),
          bytes_per_rank_ * static_cast<double>(ranker_.size(k, kMaxSide) - unread));
  }
}

double Marking::shadow_bytes(const Caches& caches, Rank segment_size) const {
  double bytes = 0;
  auto band = caches.bands.begin();
  for (int below = ranker_.box().rows - 1, left = 0; below >= 0; --below) {
    if (left == 0) left = band == caches.bands.end() ? 1 : *band++;
    // In a segment whose next row is too short to be fixed, a band ends early.
    const int next = --left == 0 ? kMaxSide : ranker_.widest(below - 1, segment_size);
    const Rank positions = std::min(ranker_.size(below, next), caches.shadow_positions);
    bytes += static_cast<double>(positions) / 8;
  }
  return bytes;
}

double Marking::list_bytes(const Caches& caches) const {
  double most = 0;
  for_each_row(caches, [&](double /*lists*/, double bytes) { most = std::max(most, bytes); });
  return most;
}

double Marking::list_seconds(const Caches& caches) const {
  double seconds = 0;
  for_each_row(caches, [&](double lists, double bytes) {
    const double missed = std::max(0.0, 1 - static_cast<double>(caches.list_bytes) / (1 + bytes));
    seconds += lists * (kSecondsToMarkEntry + missed * kSecondsToReloadEntry);
  });
  return seconds;
}

double Marking::shadow_seconds(const Caches& caches) const {
  return static_cast<double>(caches.bands.size()) * kListsPerShadowPass * kSecondsToMarkEntry;
}

}  // namespace chomp::cost
