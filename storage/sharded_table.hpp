// One table, seen across all the shards of a store.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "chomp/solver/table.hpp"
#include "chomp/storage/shard_writer.hpp"

namespace chomp::storage {

template <typename Interface, typename ShardType>
class ShardedTable : public Interface {
 public:
  ShardedTable(int rows, Layout layout, std::vector<std::shared_ptr<ShardType>> shards)
      : rows_(rows), layout_(layout), shards_(std::move(shards)) {}

  [[nodiscard]] int rows() const override { return rows_; }

  /// The first rank that its shard lacks.
  [[nodiscard]] Rank solved() const override {
    Rank end = ~Rank{0};
    for (const auto& shard : shards_) {
      end = std::min(end, layout_.next_in(shard->number(), shard->extent(rows_).end));
    }
    return end;
  }

  [[nodiscard]] std::optional<Tally> known_tally(Rank end) const override {
    if (end != solved()) return std::nullopt;
    Tally sum;
    for (const auto& shard : shards_) {
      const Extent extent = shard->extent(rows_);
      if (extent.end > end) return std::nullopt;
      sum += extent.tally;
    }
    return sum;
  }

 protected:
  [[nodiscard]] Layout layout() const { return layout_; }
  [[nodiscard]] const std::vector<std::shared_ptr<ShardType>>& shards() const { return shards_; }

 private:
  [[nodiscard]] Block block_before(Rank rank) const override {
    return shards_[layout_.shard_of(rank)]->block_before(rows_, rank);
  }

  int rows_;
  Layout layout_;
  std::vector<std::shared_ptr<ShardType>> shards_;
};

using StoredTable = ShardedTable<Table, const Shard>;

class GrowingTable final : public ShardedTable<WritableTable, ShardWriter> {
 public:
  using ShardedTable::ShardedTable;

  void append(const EncodedBlock& block) override {
    layout().for_each_piece(block.span, [&](int shard, Span piece) {
      shards()[shard]->append(rows(), cut_block(block, piece));
    });
  }

  void commit() override {
    for (const auto& shard : shards()) shard->commit();
  }
};

}  // namespace chomp::storage
