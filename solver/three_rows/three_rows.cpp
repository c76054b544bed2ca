// A column has O(r) bits, and searching all of them for each of the O(r^2) positions is too slow.
// But neighbouring third rows take nearly the same first rows. So a band of them crosses the
// explicit columns together, and the words that are full for the whole band are ruled out once,
// and again for each smaller group. That leaves each position a few words to search.
#include "solver/three_rows/three_rows.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "solver/cost/cost_model.hpp"
#include "solver/three_rows/walk.hpp"

namespace chomp::three_rows {
namespace {

constexpr int kBandRows = 256;
constexpr int kGroup = 32;

/// The first rows that all of some walks have taken.
class Shared {
 public:
  /// First rows stay below `bound`.
  Shared(BitSet diagonal, int walks, int bound)
      : taken_(std::move(diagonal)), left_(bound, walks) {}

  void count(int p) {
    if (--left_[p] == 0) taken_.insert(p);
  }
  /// Whether one of the walks might find its excess in this word of column q.
  [[nodiscard]] bool is_open(const BitSet& column, int q, int word) const {
    return (column.word(word) | taken_.from(q + 64 * word)) != ~Word{0};
  }

 private:
  BitSet taken_;
  std::vector<std::uint16_t> left_;  // By first row: the walks that have not taken it.
};

/// Starts the third rows `first` <= r < `end`, and takes them to the sheet's horizon.
std::vector<Walk> walk_band(int first, int end, Sheet& sheet, BitSet& diagonal) {
  const int bound = sheet.horizon() + end + 2;
  Shared band(diagonal, end - first, bound);
  std::vector<Shared> groups;
  for (int r = first; r < end; r += kGroup)
    groups.emplace_back(diagonal, std::min(kGroup, end - r), bound);

  std::vector<Walk> walks;
  std::vector<int> band_words;
  std::vector<int> group_words;
  sheet.cross_from(first, diagonal, [&](int q, BitSet& column, int full_words) {
    if (q < end) walks.emplace_back(q, diagonal);
    const int words = (column.end() + kBandRows) / 64 + 1;
    band_words.clear();
    for (int word = full_words; word < words; ++word) {
      if (band.is_open(column, q, word)) band_words.push_back(word);
    }
    int excess = 0;
    for (std::size_t i = 0; i < walks.size(); ++i) {
      Shared& group = groups[i / kGroup];
      if (i % kGroup == 0) {
        group_words.clear();
        std::copy_if(band_words.begin(), band_words.end(), std::back_inserter(group_words),
                     [&](int word) { return group.is_open(column, q, word); });
      }
      if (walks[i].ended()) continue;
      excess = walks[i].step(column, group_words, words);
      column.insert(excess);
      band.count(q + excess);
      group.count(q + excess);
    }
    if (q < end) diagonal.insert(q + excess);
  });
  return walks;
}

}  // namespace

double estimate_bytes(int last) {
  return cost::kThreeRowsBytes + cost::kThreeRowsBytesPerRow * last +
         cost::kThreeRowsBytesPerRowSquared * last * last;
}

void solve(int last, const std::function<bool(const ThirdRow&)>& visit,
           const Resources& resources) {
  Sheet sheet;
  BitSet diagonal;
  diagonal.insert(0);  // The empty board is no position.
  for (int first = 0; first <= last;) {
    const int end = std::min({first + kBandRows, last + 1, sheet.horizon()});
    std::vector<Walk> walks = walk_band(first, end, sheet, diagonal);
    if (walks.empty()) walks.emplace_back(first, diagonal);  // The horizon is not ahead of it.
    for (Walk& walk : walks) {
      const ThirdRow row = std::move(walk).finish(sheet);
      sheet.finish(row);
      diagonal.insert(row.length + row.excesses.front());
      if (!visit(row)) return;
      ++first;
    }
    resources.report("solving", 0.2 * first * first, 0.2 * (last + 1) * (last + 1));
  }
}

}  // namespace chomp::three_rows
