#include "solver/three_rows/walk.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "chomp/error.hpp"

namespace chomp::three_rows {
namespace {

/// `row` repeats from its `start` with its `period`. Finds the least of each.
void tighten(ThirdRow& row) {
  std::vector<int>& excesses = row.excesses;
  const auto cycle = excesses.end() - row.period;
  int least = 1;
  while (row.period % least != 0 || !std::equal(cycle + least, excesses.end(), cycle)) ++least;
  row.period = least;
  int from = row.start - row.length;
  while (from > 0 && excesses[from - 1] == excesses[from - 1 + least]) --from;
  row.start = row.length + from;
  excesses.resize(from + least);
}

}  // namespace

void PackedColumn::pack(const BitSet& column, const BitSet& tail, const BitSet& diagonal, int q) {
  while (64 * (full_words_ + 1) <= column.end() &&
         (column.word(full_words_) | diagonal.from(q + 64 * full_words_)) == ~Word{0}) {
    ++full_words_;
  }
  end_ = column.end();
  runs_.clear();
  std::size_t count = 0;
  const std::size_t words = std::min<std::size_t>(column.words_.size(), end_ / 64 + 2);
  const std::size_t shared = std::min(words, tail.words_.size());
  const Word* const own = column.words_.data();
  for (std::size_t at = full_words_; at < words; ++at) {
    if (at < shared) at = std::mismatch(own + at, own + shared, &tail.words_[at]).first - own;
    if (at == words) break;
    if (runs_.empty() || runs_.back().second != at) runs_.emplace_back(at, at);
    ++runs_.back().second;
    ++count;
  }
  differences_ = std::vector<Word>(count);  // With no room to spare: these fill the memory.
  Word* next = differences_.data();
  for (const auto& [from, to] : runs_) next = std::copy(own + from, own + to, next);
}

void PackedColumn::unpack(const BitSet& tail, BitSet& column) const {
  column.words_ = tail.words_;
  column.words_.resize(end_ / 64 + 2);
  column.end_ = end_;
  std::fill_n(column.words_.begin(), full_words_, ~Word{0});
  const Word* next = differences_.data();
  for (const auto& [from, to] : runs_) {
    std::copy_n(next, to - from, &column.words_[from]);
    next += to - from;
  }
}

void Sheet::cross_from(int first, const BitSet& diagonal, const Cross& cross) {
  const auto known = static_cast<int>(packed_.size());
  packed_.resize(horizon());
  while (freed_ < first) packed_[freed_++] = {};
  BitSet unpacked;
  for (int q = first; q < std::ssize(packed_); ++q) {
    if (q < known) packed_[q].unpack(packed_tail_[q % packed_tail_.size()], unpacked);
    BitSet& column = q < known ? unpacked : fresh_[q - known];
    cross(q, column, packed_[q].full_words());
    packed_[q].pack(column, tail_column(q), diagonal, q);
  }
  fresh_.clear();
  packed_tail_ = tail_;
}

void Sheet::add_to_tail(const ThirdRow& row) {
  const std::size_t before = tail_.size();
  tail_.resize(std::lcm(before, row.period));
  for (std::size_t i = before; i < tail_.size(); ++i) tail_[i] = tail_[i - before];
  for (int q = horizon(); q < horizon() + tail_period(); ++q) {
    tail_[q % tail_.size()].insert(row.excess(q));
  }
  // Later rows fill the gaps that a periodic one leaves, so the period falls again.
  for (std::size_t period = 1; period < tail_.size(); ++period) {
    if (tail_.size() % period == 0 &&
        std::equal(tail_.begin() + period, tail_.end(), tail_.begin())) {
      tail_.resize(period);
    }
  }
}

void Sheet::finish(const ThirdRow& row) {
  const int explicit_end = std::max(row.period == 0 ? row.start + 1 : row.start, row.length + 1);
  for (int q = horizon(); q < explicit_end; ++q) {
    fresh_.emplace_back(tail_column(q)).insert(row.excess(q));
  }
  if (row.period > 0) add_to_tail(row);
}

bool Walk::repeats(const BitSet& earlier, int earlier_q) const {
  const int reach = std::max(0, taken_.end() - q_);
  if (reach != std::max(0, earlier.end() - earlier_q)) return false;
  for (int at = 0; at < reach; at += 64) {
    if (taken_.from(q_ + at) != earlier.from(earlier_q + at)) return false;
  }
  return true;
}

ThirdRow Walk::finish(Sheet& sheet) && {
  while (!ended() && q_ < sheet.horizon()) {
    BitSet& column = sheet.column(q_);
    column.insert(step(column));
  }
  return std::move(*this).close(sheet.tail_period(),
                                [&](int q) -> const BitSet& { return sheet.tail_column(q); });
}

ThirdRow Walk::close(int period, const std::function<const BitSet&(int)>& column_at) && {
  // From here on the state is the taken lengths relative to q, and q's phase in the tail. Brent's
  // method compares it with a copy that is renewed at doubling distances.
  for (int distance = 4 * period; !ended(); distance *= 2) {
    if (distance > 4 * kLongestWalk) throw LimitError("a period is too long to be proved");
    const BitSet earlier = taken_;
    row_.start = q_;
    for (int steps = 1; steps <= distance; ++steps) {
      if (step(column_at(q_)) == 0) break;
      if (steps % period == 0 && repeats(earlier, row_.start)) {
        row_.period = steps;
        tighten(row_);
        return std::move(row_);
      }
    }
  }
  row_.start = q_ - 1;
  return std::move(row_);
}

}  // namespace chomp::three_rows
