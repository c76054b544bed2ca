// One table, seen across the shards of a store.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "solver/table/table.hpp"
#include "storage/shard.hpp"

namespace chomp::storage {

/// By number. A member of a crew has only its own.
using Shards = std::map<int, std::shared_ptr<Shard>>;

/// With only some of the shards, it lists only their P-positions. Counts and lists read from it are
/// then parts of the true ones.
template <typename Interface>
class ShardedTable : public Interface {
 public:
  ShardedTable(TableId id, const Manifest& manifest, Shards shards)
      : id_(id),
        frame_(manifest.tables.at(id).frame),
        layout_(manifest.layout),
        shards_(std::move(shards)) {
    if (manifest.unfinished_cuts.contains(id)) cut_ = manifest.unfinished_cuts.at(id);
  }

  [[nodiscard]] const Shape& frame() const override { return frame_; }

  /// The first rank that its shard lacks.
  [[nodiscard]] Rank solved() const override {
    Rank end = cut_;
    for (const auto& [number, shard] : shards_) {
      end = std::min(end, layout_.next_in(number, shard->extent(id_).end));
    }
    return end;
  }

  [[nodiscard]] std::optional<Tally> known_tally(Rank end) const override {
    if (end > solved()) return std::nullopt;
    Tally sum;
    for (const auto& [number, shard] : shards_) {
      const Extent extent = shard->extent(id_);
      if (extent.end > end) return std::nullopt;
      sum += extent.tally;
    }
    return sum;
  }

 protected:
  [[nodiscard]] TableId id() const { return id_; }
  [[nodiscard]] Layout layout() const { return layout_; }

 private:
  [[nodiscard]] Block find_block(Rank rank) const override {
    const auto shard = shards_.find(layout_.shard_of(rank));
    if (shard == shards_.end()) return {layout_.stripe_of(rank), {}};
    Block block = shard->second->find_block(id_, rank);
    // One that leaves its stripe would overlap another shard's.
    const Span stripe = layout_.stripe_of(rank);
    if (block.span.first < stripe.first || block.span.end > stripe.end) return {};
    return block;
  }

  TableId id_;
  Shape frame_;
  Layout layout_;
  Shards shards_;
  Rank cut_ = ~Rank{0};
};

}  // namespace chomp::storage
