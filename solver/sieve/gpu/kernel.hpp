// The kernels, as the work of one warp. nvcc compiles them for a card, and the tests for an
// emulator. Each supplies a class Warp, whose members every lane calls on an object of its own:
//
//     lane(), number(), count()         this lane, this warp, and the warps of the launch
//     bitmap()                          the warp's shared memory
//     shuffle(value, lane), ballot(b)   all lanes together; these do not order memory
//     sum_through_lane(value), sync()   all lanes together
//     load, store, set_bits             for memory that lanes pass to each other, across a sync()
//     add(counter, amount)              atomic among all warps; returns the old value
//     ones(word), lowest_one(word), prefetch(pointer)
//
// docs/gpu.md explains the method, and launch.hpp the data.
#pragma once

#include <algorithm>

#include "solver/sieve/gpu/launch.hpp"

#ifdef __CUDACC__
#define CHOMP_DEVICE __device__
#else
#define CHOMP_DEVICE
#endif

namespace chomp::gpu {

/// The P-positions of a solved segment.
template <typename Warp>
class List {
 public:
  CHOMP_DEVICE List(const Word* high, int high_words) : high_(high), high_words_(high_words) {}
  /// That of the segment that holds `address`.
  CHOMP_DEVICE static List at(const Sieve& sieve, Address address) {
    const std::uint64_t segment = segment_of(address);
    const Word* const tile = sieve.tiles[segment >> sieve.tile_bits];
    const Entry entry =
        reinterpret_cast<const Entry*>(tile)[segment & ((1U << sieve.tile_bits) - 1)];
    return {tile + first_word_of(entry), high_words_of(entry)};
  }

  [[nodiscard]] CHOMP_DEVICE bool empty() const { return high_words_ == 0; }
  CHOMP_DEVICE void prefetch() const {
    Warp::prefetch(high_);
    if (high_words_ > 32) Warp::prefetch(high_ + 32);
  }
  /// The list that `lane` holds.
  CHOMP_DEVICE List of_lane(Warp& warp, int lane) const {
    return {warp.shuffle(high_, lane), warp.shuffle(high_words_, lane)};
  }

  /// Whether it has one of the `count` offsets from `from` on. One lane does this alone.
  [[nodiscard]] CHOMP_DEVICE bool has_any(int from, int count) const {
    for (int x = 0, i = 0; x < high_words_; ++x) {
      Word word = high_[x];
      if (32 * (x + 1) - i - Warp::ones(word) < from >> 8) {
        i += Warp::ones(word);
        continue;
      }
      for (; word != 0; word &= word - 1, ++i) {
        const int bucket = 32 * x + Warp::lowest_one(word) - i;
        if (bucket < from >> 8) continue;
        if (const int offset = bucket << 8 | low(i); offset >= from) return offset < from + count;
      }
    }
    return false;
  }

  /// Sets the bit offset - from of `out` for each such offset. Each lane looks at a high word. For
  /// those that reach into the range, each lane then takes one bit.
  CHOMP_DEVICE void mark(Warp& warp, Word* out, int from, int count) const {
    const int lane = warp.lane();
    for (int chunk = 0, before = 0; chunk < high_words_; chunk += kLanes) {
      const Word word = chunk + lane < high_words_ ? high_[chunk + lane] : 0;
      const int ones = Warp::ones(word);
      const int through = warp.sum_through_lane(ones);
      const int first = before + through - ones;
      const int bucket = 32 * (chunk + lane) - first;
      Word wanted = warp.ballot(word != 0 && bucket <= (from + count - 1) >> 8 &&
                                bucket + 32 - ones >= from >> 8);
      for (; wanted != 0; wanted &= wanted - 1) {
        const int x = Warp::lowest_one(wanted);
        const Word bits = warp.shuffle(word, x);
        const int i = warp.shuffle(first, x) + Warp::ones(bits & ((1U << lane) - 1));
        if ((bits >> lane & 1U) == 0) continue;
        const int at = ((32 * (chunk + x) + lane - i) << 8 | low(i)) - from;
        if (at >= 0 && at < count) warp.set_bits(out + (at >> 5), 1U << (at & 31));
      }
      before += warp.shuffle(through, kLanes - 1);
    }
  }

 private:
  [[nodiscard]] CHOMP_DEVICE int low(int i) const {
    return reinterpret_cast<const std::uint8_t*>(high_ + high_words_)[i];
  }

  const Word* high_;
  int high_words_;
};

/// Takes the segments of a level one by one, until none is left.
template <typename Warp>
class LevelSolver {
 public:
  CHOMP_DEVICE LevelSolver(Warp& warp, const Level& level)
      : warp_(warp),
        level_(level),
        sieve_(level.sieve),
        lane_(warp.lane()),
        won_(warp.bitmap() + 1),
        found_(level.found +
               static_cast<std::uint64_t>(warp.number()) * most_found(sieve_.segment_bits)) {}

  CHOMP_DEVICE void run() {
    while (true) {
      const std::uint32_t ticket = warp_.shuffle(lane_ == 0 ? Warp::add(level_.taken, 1U) : 0U, 0);
      if (ticket >= level_.count) break;
      find_segment(level_.first + ticket);
      gather();
      const int count = find_p_positions();
      add_to_totals(count);
      keep_list(count);
    }
    flush_census();
    if (tally_.count == 0) return;
    Warp::add(&level_.totals->tally.count, tally_.count);
    Warp::add(&level_.totals->tally.digest, tally_.digest);
  }

 private:
  /// A child of up to this many positions is first searched by one lane, since it is mostly empty.
  static constexpr int kSmallChild = 1024;

  /// size(k, w) of ranks.hpp, for a box that fits a segment.
  [[nodiscard]] CHOMP_DEVICE int size(int k, int w) const {
    return static_cast<int>(sieve_.rank_steps[sieve_.step(k, w + 1)]);
  }
  [[nodiscard]] CHOMP_DEVICE int free_rows() const { return sieve_.rows - depth_; }

  /// Finds the prefix row by row. The level counts say how many segments come before each length.
  CHOMP_DEVICE void find_segment(std::uint32_t number) {
    depth_ = 0, row_ = 0, address_ = 0, rank_ = 0, cap_ = sieve_.cols;
    for (int area = level_.area; area > 0; ++depth_) {
      const int k = free_rows();
      const std::uint32_t* const up_to = sieve_.level_counts + sieve_.level(k, area, 0);
      int length = 0;
      for (Word past = 0; past == 0; length += past != 0 ? Warp::lowest_one(past) : kLanes) {
        past = warp_.ballot(length + lane_ <= cap_ && up_to[length + lane_] > number);
      }
      number -= up_to[length - 1];
      area -= length;
      cap_ = length;
      if (lane_ == depth_) row_ = length;
      address_ += sieve_.address_steps[sieve_.step(k, length)];
      rank_ += sieve_.rank_steps[sieve_.step(k, length)];
    }
    cap_ = std::min(cap_, sieve_.widest[free_rows()]);
  }

  /// Marks the positions that win by a bite in the prefix. The bites go column by column, and the
  /// lanes look up 32 children at a time.
  CHOMP_DEVICE void gather() {
    warp_.sync();
    // The empty board counts as won. That is the only trace of the poison.
    for (int x = lane_; 32 * x < size(free_rows(), cap_); x += kLanes) {
      warp_.store(won_ + x, x == 0 && depth_ == 0 ? 1U : 0U);
    }
    warp_.sync();
    if (depth_ == 0) return;

    int width = 0;
    for (int first = 0; first < level_.area; first += kLanes) {
      int kept = 0;
      const Address child = child_of_cell(first + lane_, kept);
      kept = std::min(kept, cap_);
      const int count = size(free_rows(), kept);
      const bool exists = first + lane_ < level_.area;
      const List<Warp> list = exists ? List<Warp>::at(sieve_, child) : List<Warp>(nullptr, 0);
      const bool small = count <= kSmallChild;
      if (!list.empty() && !small) list.prefetch();
      Word wanted = warp_.ballot(small ? list.has_any(offset_of(child), count) : !list.empty());
      for (; wanted != 0; wanted &= wanted - 1) {
        const int lane = Warp::lowest_one(wanted);
        for (const int next = warp_.shuffle(kept, lane); width < next;) widen(++width);
        const int from = warp_.shuffle(offset_of(child), lane);
        list.of_lane(warp_, lane).mark(warp_, won_, from, warp_.shuffle(count, lane));
      }
    }
    while (width < cap_) widen(++width);
  }

  /// Where the segment starts after the bite at a cell of its prefix, counted column by column.
  /// `kept` gets the number of columns to the left of that cell.
  CHOMP_DEVICE Address child_of_cell(int cell, int& kept) {
    int bitten = 0;
    for (int height = depth_, below = 0; height > 0; --height) {
      const int length = warp_.shuffle(row_, height - 1);
      const int cells = (length - below) * height;
      if (cell >= 0 && cell < cells) kept = below + cell / height, bitten = cell % height;
      cell -= cells;
      below = length;
    }
    Address address = 0;
    for (int t = 0; t < depth_; ++t) {
      const int length = warp_.shuffle(row_, t);
      address += sieve_.address_steps[sieve_.step(sieve_.rows - t,
                                                  t < bitten ? length : std::min(length, kept))];
    }
    return address;
  }

  /// bits::widen() of bitmap.hpp, to rows of length w. The bits past the old end are zero.
  CHOMP_DEVICE void widen(int w) {
    const int old_end = size(free_rows(), w - 1);
    const int own_piece = lane_ < free_rows() ? size(lane_, w - 1) : 0;
    warp_.sync();
    for (int rows = free_rows() - 1, begin = old_end; rows >= 0; --rows) {
      const int end = begin + warp_.shuffle(own_piece, rows);
      for (int first = begin >> 5; 32 * first < end; first += kLanes) {
        const int x = first + lane_;
        Word bits = 0;
        if (32 * x < end) {
          const int source = 32 * x - end + old_end;  // From -31 on, hence the spare words.
          const std::uint64_t upper = warp_.load(won_ + (source >> 5) + 1);
          bits =
              static_cast<Word>((upper << 32 | warp_.load(won_ + (source >> 5))) >> (source & 31));
          if (32 * x < begin) bits &= ~0U << (begin & 31);
          if (32 * x + 32 > end) bits &= (1U << (end & 31)) - 1;
        }
        warp_.sync();
        if (bits != 0) warp_.store(won_ + x, warp_.load(won_ + x) | bits);
        warp_.sync();
      }
      begin = end;
    }
  }

  /// The first position that is not won is P, and that wins its parents. Lists them in found_.
  CHOMP_DEVICE int find_p_positions() {
    const Moves& moves = sieve_.moves[free_rows()];
    const int end = size(free_rows(), cap_);
    int count = 0;
    for (int base = 0; 32 * base < end;) {
      warp_.sync();
      const Word open = 32 * (base + lane_) < end ? ~warp_.load(won_ + base + lane_) : 0;
      const Word open_words = warp_.ballot(open != 0);
      const int word = open_words == 0 ? kLanes : Warp::lowest_one(open_words);
      base += word;
      if (word == kLanes) continue;
      const int p = 32 * base + Warp::lowest_one(warp_.shuffle(open, word));
      if (p >= end) break;
      if (lane_ == 0) warp_.store(found_ + count, static_cast<std::uint16_t>(p));
      ++count;
      warp_.sync();
      // Two at a time, so that their loads overlap.
      const std::uint32_t stop = moves.parents_start[p + 1];
      for (std::uint32_t i = moves.parents_start[p] + lane_; i < stop; i += 2 * kLanes) {
        const int first = moves.parents[i];
        const int second = i + kLanes < stop ? moves.parents[i + kLanes] : end;
        if (first < end) warp_.set_bits(won_ + (first >> 5), 1U << (first & 31));
        if (second >= end) break;
        warp_.set_bits(won_ + (second >> 5), 1U << (second & 31));
      }
    }
    warp_.sync();
    return count;
  }

  CHOMP_DEVICE void add_to_totals(int count) {
    for (int i = lane_; i < count; i += kLanes) tally_.add(rank_ + warp_.load(found_ + i));
    if (depth_ > 0) return add_to_census(count, warp_.shuffle(row_, 0), 0, 1 << kOffsetBits);
    for (int width = 1; width <= cap_; ++width) {
      add_to_census(count, width, size(sieve_.rows, width - 1), size(sieve_.rows, width));
    }
  }

  /// Counts the P-positions with offsets from `begin` to `end`. Lane t counts the height t + 1.
  CHOMP_DEVICE void add_to_census(int count, int width, int begin, int end) {
    if (width != census_width_) flush_census();
    census_width_ = width;
    for (int first = 0; first < count; first += kLanes) {
      const int offset = first + lane_ < count ? warp_.load(found_ + first + lane_) : end;
      const bool counted = begin <= offset && offset < end;
      const int own = counted ? depth_ + sieve_.moves[free_rows()].heights[offset] : 0;
      for (int height = std::max(1, depth_); height <= sieve_.rows; ++height) {
        const Word lanes = warp_.ballot(own == height);
        if (lane_ == height - 1) census_ += Warp::ones(lanes);
      }
    }
  }

  CHOMP_DEVICE void flush_census() {
    if (census_ > 0) Warp::add(level_.census + (census_width_ - 1) * sieve_.rows + lane_, census_);
    census_ = 0;
  }

  /// Writes the list and its entry. If the tile is full, the host will solve it again.
  CHOMP_DEVICE void keep_list(int count) {
    const std::uint64_t segment = segment_of(address_);
    Word* const tile = sieve_.tiles[segment >> sieve_.tile_bits];
    Entry entry = 0;
    if (count > 0) {
      const int high_words = high_words_for(count, warp_.load(found_ + count - 1));
      const std::uint64_t words = high_words + low_words_for(count);
      const std::uint64_t before = lane_ == 0 ? Warp::add(&level_.totals->list_words, words) : 0;
      const std::uint64_t first = level_.index_words + warp_.shuffle(before, 0);
      if (first + words <= level_.tile_words) {
        encode(count, tile + first, high_words);
        entry = make_entry(first, high_words);
      }
    }
    if (lane_ == 0) {
      reinterpret_cast<Entry*>(tile)[segment & ((1U << sieve_.tile_bits) - 1)] = entry;
    }
  }

  /// The high words are put together in the bitmap, which is free by now.
  CHOMP_DEVICE void encode(int count, Word* high, int high_words) {
    for (int x = lane_; x < high_words; x += kLanes) warp_.store(won_ + x, 0U);
    warp_.sync();
    for (int i = lane_; i < count; i += kLanes) {
      const int offset = warp_.load(found_ + i);
      const int bit = i + (offset >> 8);
      warp_.set_bits(won_ + (bit >> 5), 1U << (bit & 31));
      reinterpret_cast<std::uint8_t*>(high + high_words)[i] = static_cast<std::uint8_t>(offset);
    }
    warp_.sync();
    for (int x = lane_; x < high_words; x += kLanes) high[x] = warp_.load(won_ + x);
  }

  Warp& warp_;
  const Level& level_;
  const Sieve& sieve_;
  const int lane_;
  Word* const won_;
  std::uint16_t* const found_;

  // The segment. Lane t holds the length of the prefix's row t.
  int depth_ = 0;
  int row_ = 0;
  int cap_ = 0;  // The longest that its free rows can be.
  Address address_ = 0;
  std::uint64_t rank_ = 0;

  // This lane's part of the totals.
  Tally tally_;
  int census_width_ = 0;
  std::uint64_t census_ = 0;
};

template <typename Warp>
CHOMP_DEVICE void run_kernel(Warp& warp, const Level& level) {
  LevelSolver<Warp>(warp, level).run();
}

/// A warp takes a board, and a lane a cell. At most one bite in a row wins.
template <typename Warp>
CHOMP_DEVICE void run_kernel(Warp& warp, const Probe& probe) {
  const Sieve& sieve = probe.sieve;
  for (int board = warp.number(); board < sieve.rows * sieve.cols; board += warp.count()) {
    const int width = board / sieve.rows + 1;
    const int height = board % sieve.rows + 1;
    for (int cell = warp.lane(); cell < height * width; cell += kLanes) {
      const int row = cell / width;
      const int kept = cell % width;
      Address child = 0;
      for (int t = 0; t < height; ++t) {
        child += sieve.address_steps[sieve.step(sieve.rows - t, t < row ? width : kept)];
      }
      if (List<Warp>::at(sieve, child).has_any(offset_of(child), 1)) {
        probe.columns[board * sieve.rows + row] = static_cast<std::uint16_t>(kept + 1);
      }
    }
  }
}

}  // namespace chomp::gpu
