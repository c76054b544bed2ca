#pragma once

#include <algorithm>
#include <vector>

#include "solver/dense/bitmap.hpp"

namespace chomp::three_rows {

/// A set of small numbers that grows as needed.
class BitSet {
 public:
  void insert(int number) {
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
  bool operator==(const BitSet&) const = default;

 private:
  int end_ = 0;
  std::vector<Word> words_;
};

}  // namespace chomp::three_rows
