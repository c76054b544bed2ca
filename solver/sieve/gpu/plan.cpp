#include "solver/sieve/gpu/plan.hpp"

#include <algorithm>
#include <numeric>

namespace chomp::gpu {
namespace {

int widest_segment(int k, int cols, int segment_bits) {
  return std::min(cols, widest_within(k, Rank{1} << segment_bits));
}

}  // namespace

MoveTables::MoveTables(Box box) {
  const Ranker ranker(box);
  const auto for_each_move = [&](auto visit) {
    for (Rank parent = 0; parent < ranker.total(); ++parent) {
      visit(parent, parent);
      ranker.for_each_child(ranker.unrank(parent), [&](Bite, Rank child) { visit(parent, child); });
    }
  };
  // A counting sort. While the lists fill, each one's start moves up to that of the next.
  parents_start.resize(ranker.total() + 2);
  for_each_move([&](Rank /*parent*/, Rank child) { ++parents_start[child + 2]; });
  std::partial_sum(parents_start.begin(), parents_start.end(), parents_start.begin());
  parents.resize(parents_start.back());
  for_each_move([&](Rank parent, Rank child) {
    parents[parents_start[child + 1]++] = static_cast<std::uint16_t>(parent);
  });
  parents_start.pop_back();
  for (Rank rank = 0; rank < ranker.total(); ++rank) {
    heights.push_back(box.rows - std::ranges::count(ranker.unrank(rank), 0));
  }
}

PlanSize::PlanSize(Box box, int segment_bits) {
  // By the cap on the free rows, for one more of those in each round.
  std::vector<double> below(box.cols + 1, 1);
  std::vector<double> cells(box.cols + 1, 0);
  for (int k = 0; k <= box.rows; ++k) {
    const int widest = widest_segment(k, box.cols, segment_bits);
    for (int cap = 0; cap <= box.cols; ++cap) {
      cells[cap] = cap <= widest ? 0 : cells[cap - 1] + cells[cap] + cap * below[cap];
      below[cap] = cap <= widest ? 1 : below[cap - 1] + below[cap];
    }
    // A position has a move for each cell, and on average half the cells of its box.
    bytes += approximate_size({k, widest}) * (7 + k * widest) + 4;
    bytes += (box.cols + 2.0) * (16 + 4 * (box.rows * box.cols + 1.0));
  }
  segments = below.back();
  children = cells.back();
}

Plan::Plan(Box box, int segment_bits)
    : ranker_(box),
      sieve_{box.rows, box.cols, segment_bits, 0, {}, {}, {}, {}, {}, {}},
      below_(sieve_.step(box.rows + 1, 0)),
      rank_steps_(below_.size()),
      address_steps_(below_.size()),
      level_counts_(sieve_.level(box.rows + 1, 0, 0)) {
  const auto count = [this](int k, int area, int cap) -> std::uint32_t& {
    return level_counts_[sieve_.level(k, area, cap)];
  };
  for (int k = 0; k <= box.rows; ++k) {
    const int widest = sieve_.widest[k] = widest_segment(k, box.cols, segment_bits);
    for (int w = 0; w <= box.cols; ++w) {
      const int at = sieve_.step(k, w);
      rank_steps_[at + 1] = ranker_.size(k, w);
      below_[at] = w <= widest ? 1 : below(k, w - 1) + below(k - 1, w);
      address_steps_[at] = w <= widest ? ranker_.size(k, w - 1) : below(k, w - 1) << kOffsetBits;
      count(k, 0, w) = 1;
    }
    for (int area = 1; area <= k * box.cols; ++area) {
      for (int w = widest + 1; w <= box.cols; ++w) {
        count(k, area, w) = count(k, area, w - 1) + (area >= w ? count(k - 1, area - w, w) : 0);
      }
    }
  }
}

std::vector<int> Plan::prefix_of(std::uint64_t number) const {
  std::vector<int> prefix;
  for (int k = sieve_.rows; number > 0; --k) {
    const auto first = below_.begin() + sieve_.step(k, 0);
    prefix.push_back(std::upper_bound(first, first + sieve_.cols + 1, number) - first);
    number -= below(k, prefix.back() - 1);
  }
  return prefix;
}

std::uint64_t Plan::segment_at(Rank rank) const {
  if (rank >= ranker_.total()) return segments();
  Address address = 0;
  int k = sieve_.rows;
  for (const int length : ranker_.unrank(rank)) address += address_steps_[sieve_.step(k--, length)];
  return segment_of(address);
}

Rank Plan::first_rank(std::uint64_t number) const {
  return number == segments() ? ranker_.total() : ranker_.rank(prefix_of(number));
}

std::vector<std::uint32_t> Plan::levels_before(std::uint64_t number) const {
  std::vector<std::uint32_t> counts(sieve_.rows * sieve_.cols + 1);
  int k = sieve_.rows;
  int above = 0;
  for (const int length : number == segments() ? std::vector{sieve_.cols + 1} : prefix_of(number)) {
    for (int area = above; area < std::ssize(counts); ++area) {
      counts[area] += level_counts_[sieve_.level(k, area - above, length - 1)];
    }
    above += length;
    --k;
  }
  return counts;
}

void Plan::for_each_segment(Span numbers,
                            const std::function<void(std::uint64_t, Span)>& visit) const {
  std::vector<int> prefix = prefix_of(numbers.first);
  const auto cap = [&](std::size_t row) { return row == 0 ? sieve_.cols : prefix[row - 1]; };
  Rank rank = ranker_.rank(prefix);
  for (std::uint64_t number = numbers.first;;) {
    const int k = sieve_.rows - static_cast<int>(prefix.size());
    const int widest = sieve_.widest[k];
    const Span ranks{rank, rank + ranker_.size(k, std::min(widest, cap(prefix.size())))};
    visit(number, ranks);
    if (++number == numbers.end) return;
    rank = ranks.end;
    if (widest < cap(prefix.size())) prefix.push_back(widest);
    while (prefix.back() == cap(prefix.size() - 1)) prefix.pop_back();
    ++prefix.back();
  }
}

}  // namespace chomp::gpu
