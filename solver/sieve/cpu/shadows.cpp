#include "solver/sieve/cpu/shadows.hpp"

#include <algorithm>

namespace chomp {

ShadowPolicy::ShadowPolicy(const SegmentPlan& plan, const Tuning& tuning)
    : plan_(plan),
      heights_(tuning.bands),
      min_lists_(tuning.shadow_min_lists),
      layout_(tuning.layout),
      look_back_(tuning.shadow_look_back) {
  Rank max_positions = tuning.shadow_positions;
  // A group of slices leaves its shadow only at its end, so none may stand still inside one.
  if (max_positions > 0) max_positions = std::max(max_positions, plan.limit());
  for (int below = plan.ranker().box().rows - 1; below >= 0; --below) {
    longest_.push_back(plan.ranker().widest(below, max_positions));
    grouped_.push_back(plan.ranker().widest(below, plan.limit()));
  }
}

std::vector<Band> ShadowPolicy::bands(const Segment& segment) const {
  std::vector<Band> bands;
  for (int top = 0; top < segment.depth(); top = bands.back().row + 1) {
    const int height = bands.size() < heights_.size() ? heights_[bands.size()] : 1;
    bands.push_back({top, std::min(top + height, segment.depth()) - 1});
  }
  return bands;
}

int ShadowPolicy::source(const Segment& segment, int row) const {
  const int greatest = std::min(segment.rows[row] - 1, longest_[row]);
  if (look_back_ == 1) return greatest;
  const int node = layout_.shard_of(segment.span.first);
  for (int length = greatest; length > std::max(greatest - look_back_, grouped_[row]); --length) {
    if (layout_.shard_of(plan_.child(segment, row, length).segment.first) == node) return length;
  }
  return greatest;
}

std::shared_ptr<Shadow> ShadowPolicy::take(const Segment& segment, Band band,
                                           ShadowCache& cache) const {
  const int length = source(segment, band.row);
  if (!is_only_reader(segment, band.row, length)) return nullptr;
  return cache.take(plan_.child(segment, band.row, length).segment.first, band.row);
}

std::vector<RowBites> ShadowPolicy::bites(const Segment& segment, Band band, ShadowCache& cache,
                                          std::shared_ptr<const Shadow> shadow) const {
  const int length = source(segment, band.row);
  if (!shadow && length >= 0) {
    shadow = cache.find(plan_.child(segment, band.row, length).segment.first, band.row);
  }
  std::vector<RowBites> bites;
  for (int row = band.top; row < band.row; ++row) {
    bites.push_back({row, shadow && shadow->top <= row ? length + 1 : 0, segment.rows[row] - 1});
  }
  bites.push_back({band.row, shadow ? length : 0, segment.rows[band.row] - 1, std::move(shadow)});
  return bites;
}

bool ShadowPolicy::is_only_reader(const Segment& segment, int row, int source) const {
  if (source < 0 || segment.rows[row] > longest_[row]) return false;
  if (row == segment.depth()) return true;
  // If the next row reaches `source`, the segments in which it is longer read that shadow too.
  const int next = row + 1 < segment.depth() ? segment.rows[row + 1] : segment.slab.high;
  return next < source && source > grouped_[row];
}

std::optional<Rank> ShadowPolicy::last_reader(const Segment& segment, Band band) const {
  const int row = band.row;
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
  if (lists * (row - band.top + 1) < min_lists_) return std::nullopt;

  const auto last_within = [&](int steps) {
    const int reader_length = length + steps > longest_[row] ? cap : std::min(length + steps, cap);
    Rank reader = 0;
    for (int i = 0, k = shape.rows(); k > 0; ++i, --k) {
      const int own = i < segment.depth() ? segment.rows[i] : slab.high;
      const int last = i >= row && own == length ? reader_length : own;
      reader += ranker.size(k, std::min(last, ranker.bound(k)) - 1);
    }
    return reader;
  };
  const Rank next = last_within(1);
  if (layout_.stripe_of(segment.span.first).contains(next)) return next;
  return fixed && look_back_ > 1 ? std::optional(last_within(look_back_)) : std::nullopt;
}

std::shared_ptr<Shadow> ShadowCache::allocate(Span span, int top) {
  const std::size_t bytes = words_for(span.size()) * sizeof(Word);
  if (bytes_.fetch_add(bytes) + bytes > capacity_) {
    bytes_ -= bytes;
    return nullptr;
  }
  return {new Shadow{span, top, Bitmap(span.size())}, [this, bytes](const Shadow* shadow) {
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
