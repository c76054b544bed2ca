// One table, seen across all the shards of a store.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "solver/table/table.hpp"
#include "storage/shard_writer.hpp"

namespace chomp::storage {

template <typename Interface>
class ShardedTable : public Interface {
 public:
  ShardedTable(int rows, Layout layout, std::vector<std::shared_ptr<Shard>> shards)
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

 private:
  [[nodiscard]] Block find_block(Rank rank) const override {
    return shards_[layout_.shard_of(rank)]->find_block(rows_, rank);
  }

  int rows_;
  Layout layout_;
  std::vector<std::shared_ptr<Shard>> shards_;
};

using StoredTable = ShardedTable<Table>;

/// It must not be written to once the writers are gone.
class GrowingTable final : public ShardedTable<WritableTable> {
 public:
  GrowingTable(int rows, Layout layout, std::vector<std::shared_ptr<Shard>> shards,
               std::deque<ShardWriter>& writers)
      : ShardedTable(rows, layout, std::move(shards)), writers_(writers) {}

  void append(const EncodedBlock& block) override {
    layout().for_each_piece(block.span, [&](int shard, Span piece) {
      writers_[shard].append(rows(), cut_block(block, piece));
    });
  }

  void commit() override {
    for (ShardWriter& writer : writers_) writer.commit();
  }

 private:
  std::deque<ShardWriter>& writers_;
};

}  // namespace chomp::storage
