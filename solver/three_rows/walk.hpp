// The state of the three-row recurrence.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "solver/dense/bitmap.hpp"
#include "solver/three_rows/three_rows.hpp"

namespace chomp::three_rows {

/// A set of small numbers that grows as needed.
class BitSet {
 public:
  [[gnu::always_inline]] void insert(int number) {
    if (number >= end_) {
      end_ = number + 1;
      if (words_.size() < number / 64 + 2U) words_.resize(number / 64 + 2);
    }
    set_bit(words_.data(), number);
  }
  /// One past the greatest member.
  [[nodiscard]] int end() const { return end_; }
  /// The 64 numbers from 64 * `index` on.
  [[nodiscard]] Word word(int index) const { return 64 * index < end_ ? words_[index] : 0; }
  /// The 64 numbers from `first` on.
  [[nodiscard]] Word from(int first) const {
    if (first >= end_) return 0;
    const auto at = static_cast<unsigned>(first);
    return words_[at / 64] >> at % 64 | words_[at / 64 + 1] << 1U << (63 - at % 64);
  }
  void clear() {
    end_ = 0;
    std::ranges::fill(words_, 0);
  }
  bool operator==(const BitSet&) const = default;

 private:
  friend class PackedColumn;

  int end_ = 0;
  std::vector<Word> words_;
};

/// A column between two bands. Its low excesses are all ruled out, and the others are nearly those
/// of the tail. So it keeps only the few words that differ.
class PackedColumn {
 public:
  /// An excess may be added to column q if the first row that it gives is on the `diagonal`.
  void pack(const BitSet& column, const BitSet& tail, const BitSet& diagonal, int q);
  void unpack(const BitSet& tail, BitSet& column) const;
  /// No later third row finds its excess in a word below this one.
  [[nodiscard]] int full_words() const { return full_words_; }

 private:
  int full_words_ = 0;
  int end_ = 0;
  std::vector<std::pair<std::size_t, std::size_t>> runs_;  // The ranges of words that differ.
  std::vector<Word> differences_;                          // Those words, run after run.
};

/// For each second row q, a column with the excesses p - q of the P-positions (p, q, r') of all
/// third rows so far. Columns are explicit up to a horizon. Beyond it only periodic third rows
/// reach, and the columns repeat those of a tail.
class Sheet {
 public:
  /// Gets a second row, its column, and the number of words at its start that are full.
  using Cross = std::function<void(int, BitSet&, int)>;

  [[nodiscard]] int horizon() const { return static_cast<int>(packed_.size() + fresh_.size()); }
  [[nodiscard]] int tail_period() const { return static_cast<int>(tail_.size()); }

  /// Passes each column from `first` to the horizon to `cross`, and frees those before it.
  /// `diagonal` is in all later walks.
  void cross_from(int first, const BitSet& diagonal, const Cross& cross);
  /// For a q below the horizon that was not so at the last crossing.
  BitSet& column(int q) { return fresh_[q - packed_.size()]; }
  /// For q >= horizon().
  [[nodiscard]] const BitSet& tail_column(int q) const { return tail_[q % tail_.size()]; }

  /// Adds the part of `row` from the horizon on.
  void finish(const ThirdRow& row);

 private:
  void add_to_tail(const ThirdRow& row);

  int freed_ = 0;  // The columns below this one.
  std::vector<PackedColumn> packed_;
  std::vector<BitSet> packed_tail_;  // What those differ from.
  std::vector<BitSet> fresh_;        // The columns that follow them.
  std::vector<BitSet> tail_{1};      // By q modulo its size.
};

inline constexpr int kLongestWalk = 1 << 26U;

/// One third row, on its way up the second rows.
class Walk {
 public:
  /// `diagonal` holds the first rows of the P-positions (p, j, j) for j < r.
  Walk(int r, BitSet diagonal) : row_{r, 0, 0, {}}, q_(r), taken_(std::move(diagonal)) {}

  [[nodiscard]] bool ended() const { return !row_.excesses.empty() && row_.excesses.back() == 0; }

  [[nodiscard]] int second_row() const { return q_; }

  /// Finds the excess at the next second row, given its column. The caller may know that below
  /// word `rest` only the `candidates` can hold it.
  [[gnu::always_inline]] int step(const BitSet& column, std::span<const int> candidates = {},
                                  int rest = 0) {
    auto candidate = candidates.begin();
    int word = 0;
    Word free = 0;
    while (free == 0) {
      word = candidate == candidates.end() ? rest++ : *candidate++;
      free = ~(column.word(word) | taken_.from(q_ + 64 * word));
    }
    const int excess = 64 * word + std::countr_zero(free);
    taken_.insert(q_++ + excess);
    row_.excesses.push_back(excess);
    return excess;
  }

  /// Walks on until the row ends or its state repeats. All earlier third rows must be in `sheet`.
  ThirdRow finish(Sheet& sheet) &&;
  /// The same, given columns that repeat with `period` from here on. Throws LimitError past
  /// kLongestWalk.
  ThirdRow close(int period, const std::function<const BitSet&(int)>& column_at) &&;

 private:
  /// Whether the lengths taken from q on are those that `earlier` had from `earlier_q` on.
  [[nodiscard]] bool repeats(const BitSet& earlier, int earlier_q) const;

  ThirdRow row_;
  int q_;
  BitSet taken_;  // The first rows of the P-positions with a shorter second row.
};

}  // namespace chomp::three_rows
