#include "solver/sieve/cpu/shadows.hpp"

#include <algorithm>

namespace chomp {

ShadowPolicy::ShadowPolicy(const SegmentPlan& plan, const Tuning& tuning)
    : plan_(plan), min_lists_(tuning.shadow_min_lists), layout_(tuning.layout) {
  Rank max_positions = tuning.shadow_positions;
  // A group of slices leaves its shadow only at its end, so none may stand still inside one.
  if (max_positions > 0) max_positions = std::max(max_positions, plan.limit());
  for (int below = plan.ranker().box().rows - 1; below >= 0; --below) {
    longest_.push_back(plan.ranker().widest(below, max_positions));
  }
}

int ShadowPolicy::length_to_read(const Segment& segment, int row) const {
  return std::min(segment.rows[row] - 1, longest_[row]);
}

bool ShadowPolicy::is_only_reader(const Segment& segment, int row) const {
  const int shorter = segment.rows[row] - 1;
  if (shorter >= longest_[row]) return false;
  if (row == segment.depth()) return true;
  // If the next row reaches `shorter`, the segments in which it is longer read that shadow too.
  const int next = row + 1 < segment.depth() ? segment.rows[row + 1] : segment.slab.high;
  const int below = plan_.ranker().box().rows - row - 1;
  return next < shorter && plan_.ranker().size(below, shorter) > plan_.limit();
}

std::optional<Rank> ShadowPolicy::last_reader(const Segment& segment, int row) const {
  const Ranker& ranker = plan_.ranker();
  const Shape& shape = ranker.shape();
  const Slab slab = segment.slab;
  const bool fixed = row < segment.depth();
  const int length = fixed ? segment.rows[row] : slab.high;
  const int cap = std::min(shape.length(row + 1), row == 0 ? kMaxSide : segment.rows[row - 1]);
  if (length == cap || length > longest_[row]) return std::nullopt;
  // Bites that keep at least slab.high read a whole list each. The others read shrinking parts,
  // whose sizes add up to that of the box with one more row.
  const int below = fixed ? slab.rows : slab.rows - 1;
  const double lists = length - slab.high +
                       static_cast<double>(ranker.size(below + 1, slab.high)) /
                           static_cast<double>(ranker.size(below, slab.high));
  if (lists < min_lists_) return std::nullopt;

  const int reader_length = length == longest_[row] ? cap : length + 1;
  Rank reader = 0;
  for (int i = 0, k = shape.rows(); k > 0; ++i, --k) {
    const int own = i < segment.depth() ? segment.rows[i] : slab.high;
    const int last = i >= row && own == length ? reader_length : own;
    reader += ranker.size(k, std::min(last, ranker.bound(k)) - 1);
  }
  if (!layout_.stripe_of(segment.span.first).contains(reader)) return std::nullopt;
  return reader;
}

std::shared_ptr<Shadow> ShadowCache::allocate(Span span) {
  const std::size_t bytes = words_for(span.size()) * sizeof(Word);
  if (bytes_.fetch_add(bytes) + bytes > capacity_) {
    bytes_ -= bytes;
    return nullptr;
  }
  return {new Shadow{span, Bitmap(span.size())}, [this, bytes](const Shadow* shadow) {
            delete shadow;
            bytes_ -= bytes;
          }};
}

void ShadowCache::put(Rank segment, int row, std::shared_ptr<Shadow> shadow, Rank last_reader) {
  const std::scoped_lock lock(mutex_);
  shadows_.emplace(Key{segment, row}, std::move(shadow));
  expiry_.emplace(last_reader, Key{segment, row});
}

std::shared_ptr<const Shadow> ShadowCache::find(Rank segment, int row) {
  const std::scoped_lock lock(mutex_);
  const auto found = shadows_.find({segment, row});
  return found == shadows_.end() ? nullptr : found->second;
}

std::shared_ptr<Shadow> ShadowCache::take(Rank segment, int row) {
  const std::scoped_lock lock(mutex_);
  auto node = shadows_.extract({segment, row});
  return node ? std::move(node.mapped()) : nullptr;
}

void ShadowCache::expire(Rank solved) {
  const std::scoped_lock lock(mutex_);
  while (!expiry_.empty() && expiry_.begin()->first < solved) {
    shadows_.erase(expiry_.begin()->second);
    expiry_.erase(expiry_.begin());
  }
}

}  // namespace chomp
