// Trying each move would take hundreds of steps a position. So we mark, with a bit, each position
// that has a move to a stored P-position. The unmarked ones must be exactly the stored ones.
//
// Fix the first rows, down to one of v cells. The positions that start so are a *slice*: a run of
// ranks, numbered by the rows below. A move from there is of one of three kinds.
// 1. It bites a fixed row, and keeps more than v cells. The rows below stay, so the children are
//    another slice, at the same offsets. Its P-positions give the marks.
// 2. It bites a fixed row, and keeps k <= v cells. The rows below are cut to k. The marks of these
//    moves are the slice's *shadow*. For k < v, a cut to k is a cut to v - 1 and then one to k. So
//    those marks are copies from the shadow for v - 1, and that slice's own P-positions.
// 3. It bites a row below. Fix one more row, and it is of the second kind, or again of the third.
// The recursion ends in a chain, or in a leaf with so few positions that their moves are listed.
#pragma once

#include "space.hpp"

namespace prover {

inline constexpr u64 kLeaf = 960;         // The most positions of a leaf.
inline constexpr u64 kChunk = 1U << 20U;  // So many are compared at a time, in the cache.
inline constexpr u64 kAll = ~u64{0};
inline u64 bits_of_level(u64 positions) { return positions + std::min(kChunk, positions); }

/// Marks are the bits of an array of words. Its unused bits are arbitrary.
using Bits = std::vector<u64>;
inline u64 words_for(u64 marks) { return (marks + 63) / 64; }
inline void mark(u64* bits, u64 i) { reinterpret_cast<std::uint8_t*>(bits)[i / 8] |= 1U << i % 8; }
inline void flip(u64* bits, u64 i) { reinterpret_cast<std::uint8_t*>(bits)[i / 8] ^= 1U << i % 8; }
/// Word number `i` of the marks from `from` on.
inline u64 word_at(const u64* bits, u64 from, u64 i) {
  return bits[from / 64 + i] >> from % 64 | bits[from / 64 + i + 1] << 1U << (63 - from % 64);
}
/// Among `count` marks that word(i) gives. If there is none, it is at least `count`.
inline u64 first_unmarked(u64 count, auto word) {
  u64 i = 0;
  while (64 * i + 64 < count && word(i) == kAll) ++i;
  return 64 * i + std::countr_one(word(i));
}

/// The rows from one row down, up to `width`. Each position has a mask of its parents among them.
struct Leaf {
  int width = 0;
  std::vector<std::array<u64, kLeaf / 64 + 1>> masks;
  Leaf(const Space& space, int row) {
    const u64 most = std::min(kLeaf, space.size() / 64);  // More would not pay in a small table.
    if (row == space.rows - 1 || space.bounds[row] < 2 || space.size(row, 2) > most) return;
    while (width < space.bounds[row] && space.size(row, width + 1) <= most) ++width;
    masks.resize(space.size(row, width));
    for (u64 rank = 0; rank < masks.size(); ++rank) {
      const Rows parent = space.position(rank, row);
      for (int bitten = row; bitten < space.rows; ++bitten) {
        for (int keep = 0; keep < parent[bitten]; ++keep) {
          mark(masks[space.rank(bite(parent, bitten, keep), row)].data(), rank);
        }
      }
    }
  }
};

/// The ranks from `first` below `end`. They have the rows `top`, and then one of at most `width`.
struct Task {
  Rows top;
  int width = 0;
  u64 first = 0, end = 0;
};

/// Is told that a task's ranks below some end obey the rule, with the P-positions since last time.
using Report = std::function<void(u64 end, std::span<const u64> p_positions)>;

/// Checks one task, in rank order. It throws a Failure at the first wrong value.
class Walk {
 public:
  Walk(const Space& space, const std::vector<Leaf>& leaves, const Task& task,
       const std::function<Reader()>& open, Report report)
      : space_(space), leaves_(leaves), task_(task), own_(open()), others_(open()),
        report_(std::move(report)) {
    for (int row = depth_ + 1; row <= space.rows; ++row) {
      levels_[row].shadow.resize(words_for(space.size(row, task.width)) + 2);
      levels_[row].marks.resize(words_for(std::min(kChunk, space.size(row, task.width))) + 2);
    }
  }

  void run() {
    u64* const shadow = levels_[depth_ + 1].shadow.data();
    Rows fixed = task_.top;
    for (int& v = fixed.emplace_back(); v <= task_.width; ++v) {
      const u64 first = space_.rank(fixed), size = space_.size(depth_ + 1, v);
      const auto cast = [&](u64 at) { others_.list(at, size, [=](u64 i) { mark(shadow, i); }); };
      widen(shadow, depth_ + 1, v);
      children_.clear();
      for (int row = 0; row < depth_ && fixed[row] > v; ++row) {
        cast(space_.rank(bite(fixed, row, v)));
        for (int keep = v + 1; keep < fixed[row] && first + size > task_.first; ++keep) {
          children_.push_back(space_.rank(bite(fixed, row, keep)));
        }
      }
      window_end_ = 0;
      if (first + size > task_.first) descend(depth_ + 1, v, first);
      if (first + size <= task_.first) cast(first);  // Another task checks this slice.
    }
  }

 private:
  /// Extends a shadow to the positions whose `row` has v cells. Each gets the mark of itself cut to
  /// v - 1. Those whose rows down to i have v cells are a run. Cut, they are the last old ones.
  void widen(u64* shadow, int row, int v) const {
    if (v == 0) shadow[0] = 0;
    const u64 old_end = space_.size(row, v - 1);
    for (u64 i = row, end = old_end; v > 0 && space_.bounds[i] >= v; ++i) {
      const u64 count = space_.size(i + 1, v - 1), from = old_end - count, used = end % 64;
      u64* const to = shadow + end / 64;
      to[0] = (to[0] & ~(kAll << used)) | word_at(shadow, from, 0) << used;
      for (u64 j = 1; 64 * j < used + count; ++j) to[j] = word_at(shadow, from + 64 - used, j - 1);
      end += count;
    }
  }

  /// Checks the rows from `row` down, none longer than `width`. Their ranks start at `at`.
  void descend(int row, int width, u64 at) {
    levels_[row].first = at;
    if (space_.size(row, width) <= kChunk) return check_chunk(row, width, at);
    for (int v = 0; v <= std::min(width, space_.bounds[row]); ++v) {
      widen(levels_[row + 1].shadow.data(), row + 1, v);
      descend(row + 1, v, at + space_.size(row, v - 1));
    }
  }

  /// The same for few positions: it gathers the marks of the rows above, and the stored values.
  void check_chunk(int row, int width, u64 at) {
    if (at >= task_.end) return;
    const u64 size = space_.size(row, width), count = std::min(size, task_.end - at);
    if (!children_.empty() && at + count > window_end_) read_window(at);
    u64* const marks = levels_[row].marks.data();
    const auto add = [marks, words = words_for(count)](const u64* bits, u64 from) {
      for (u64 i = 0; i < words; ++i) marks[i] |= word_at(bits, from, i);
    };
    std::copy_n(levels_[row].shadow.data(), words_for(size), marks);
    if (!children_.empty()) add(window_.data(), at - window_first_);
    if (at == 0) mark(marks, 0);                        // The empty board is N.
    for (u64 i = count; i < size; ++i) mark(marks, i);  // What is past the task is no fault.
    stored_.clear();
    own_.list(at, count, [&](u64 offset) { stored_.push_back(at + offset); });
    for (Level& above : std::span(levels_).subspan(depth_ + 1, row - depth_)) {
      u64* const shadow = above.shadow.data();
      if (&above != &levels_[row]) add(shadow, at - above.first);
      for (const u64 first = above.first; const u64 rank : stored_) mark(shadow, rank - first);
    }
    stored_.push_back(kAll);
    next_ = stored_.data();
    compare(row, width, at);
    report_(at + count, {std::ranges::lower_bound(stored_, task_.first), stored_.end() - 1});
  }

  /// Marks the moves of kind 1, for some chunks from `at` on.
  void read_window(u64 at) {
    const u64 offset = at - levels_[depth_ + 1].first;
    const u64 slice = space_.size(depth_ + 1, space_.position(at)[depth_]);
    window_first_ = at, window_end_ = at + std::min(16 * kChunk, slice - offset);
    window_.assign(words_for(window_end_ - at) + 2, 0);
    for (const u64 child : children_) {
      others_.list(child + offset, window_end_ - at, [to = window_.data()](u64 i) { mark(to, i); });
    }
  }

  /// Adds the moves from `row` down to its marks, and compares those with the stored positions.
  void compare(int row, int width, u64 at) {
    width = std::min(width, space_.bounds[row]);
    u64* const marks = levels_[row].marks.data();
    const u64 size = space_.size(row, width), *found = next_;
    const auto gap = [=](u64 n) { return at + first_unmarked(n, [=](u64 i) { return marks[i]; }); };
    if (width <= 1 || row == space_.rows - 1) return compare_chain(gap(size), at + size);
    if (size > kLeaf && row + 2 == space_.rows) return compare_two_rows(row, width, at, gap(size));
    u64 *shadow = levels_[row + 1].shadow.data(), *below = levels_[row + 1].marks.data();
    // The leaf's masks check all its slices but the last. Flipping the stored ones must mark all.
    const auto& [last, masks] = leaves_[row];
    const u64 head = std::min(size, space_.size(row, last - 1));
    std::array<u64, kLeaf / 64 + 1> parents{};
    for (; *found < at + head; ++found) {
      std::ranges::transform(parents, masks[*found - at], parents.begin(), std::bit_or());
    }
    for (u64 i = 0; i < words_for(head); ++i) marks[i] |= parents[i];
    for (; next_ != found; ++next_) flip(marks, *next_ - at);
    require_no_more(gap(head), at + head);
    for (int v = last; v <= width; found = next_, ++v) {  // `parents` gives the shadow of `last`.
      const u64 from = space_.size(row, v - 1), count = space_.size(row + 1, v), first = at + from;
      for (u64 i = 0; v == last && 64 * i < count; ++i) shadow[i] = word_at(&parents[0], head, i);
      if (v > last) widen(shadow, row + 1, v);
      for (u64 i = 0; i < words_for(count); ++i) below[i] = shadow[i] | word_at(marks, from, i);
      compare(row + 1, v, first);
      for (const u64 rank : std::span(found, v < width ? next_ : found)) mark(shadow, rank - first);
    }
  }

  /// Here the shadow needs no widening. A P-position v,t is a child of each later one that ends in
  /// t. If t = v, it is also a child of each that ends in more, so only those below stay `open`.
  void compare_two_rows(int row, u64 width, u64 at, u64 first_gap) {
    const u64 most = std::min<u64>(width, space_.bounds[row + 1]), *marks = &levels_[row].marks[0];
    Bits shadow(words_for(most + 1));
    for (u64 v = 0, from = 0, open = kAll; v <= width; from += std::min(v++, most) + 1) {
      const u64 size = std::min(v, most) + 1, n = std::min(size, open);
      if (at + from + size <= first_gap && v < width) continue;  // A stored P would fail later.
      const u64 t = first_unmarked(n, [&](u64 i) { return shadow[i] | word_at(marks, from, i); });
      compare_chain(t < n ? at + from + t : kAll, at + from + size);
      if (t < n) mark(shadow.data(), t), open = t == v ? v : open;
    }
  }

  /// In one row or column each position has a move to all before it. Only the first unmarked is P.
  void compare_chain(u64 unmarked, u64 end) {
    if (unmarked < end && *next_ == unmarked) ++next_, unmarked = end;
    require_no_more(unmarked, end);
  }

  /// Below `end`, neither an unmarked position nor a stored one may be left.
  void require_no_more(u64 unmarked, u64 end) const {
    if (std::min(unmarked, *next_) < end) fail(std::min(unmarked, *next_));
  }
  [[noreturn]] void fail(u64 rank) const {
    std::string fault = name_of(space_.position(rank)) + " is stored as ";
    fault += std::ranges::binary_search(stored_, rank) ? "P, but has a" : "N, but has no";
    throw Failure(Failure::Wrong, fault + " move to a P-position");
  }

  struct Level {    // Of the rows from one row down, with all above it fixed.
    Bits shadow;    // The moves of kind 2 in the row just above, and what is stored.
    Bits marks;     // The moves in all rows above.
    u64 first = 0;  // The first rank.
  };
  const Space& space_;
  const std::vector<Leaf>& leaves_;  // By row.
  const Task& task_;
  Reader own_, others_;
  Report report_;
  const int depth_ = static_cast<int>(task_.top.size());  // The row that has v cells.
  std::vector<Level> levels_{space_.bounds.size()};       // By row.
  std::vector<u64> children_;  // The first ranks of the slices that moves of kind 1 lead to.
  Bits window_;                // Their marks, from window_first_ up to window_end_.
  u64 window_first_ = 0, window_end_ = 0;
  std::vector<u64> stored_;    // The chunk's P-positions, and then kAll.
  const u64* next_ = nullptr;  // The first of them that is not compared yet.
};

}  // namespace prover
