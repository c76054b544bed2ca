// Filling a shape's own table from tables that cover it, in this store or in another.
#pragma once

#include "storage/store_writer.hpp"

namespace chomp::storage {

/// The P-positions of one shape, as far as a store has them.
class Extract {
 public:
  /// Nothing if `store` neither covers `shape` nor has begun to solve it. It must outlive this.
  static std::optional<Extract> find(const Store& store, const Shape& shape);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const std::shared_ptr<const Table>& table() const { return table_; }
  /// It has the ranks of the shape's own table up to this one.
  [[nodiscard]] Rank end() const { return end_; }
  [[nodiscard]] bool is_whole() const { return end_ == part_.size(); }

  /// Holds the shape in the writer's store, and adds what its own table there lacks. It reads that
  /// back, and compares the shape with the source's record of it. If either differs, it takes the
  /// new blocks out again and throws StoreError.
  void transfer_to(StoreWriter& writer, Holder holder, const Resources& resources) const;

 private:
  Extract(const Store& store, const Shape& shape, std::shared_ptr<const Table> table, Rank end);

  /// Calls `visit` for the P-positions from `first` on, in order, and `passed` for ranks below
  /// which it has seen them all.
  void read(Rank first, const Resources& resources, const std::function<void(Rank)>& visit,
            const std::function<void(Rank)>& passed) const;

  const Store* store_;
  Shape shape_;  // As it is stored.
  Shape part_;   // What its own table has of it.
  std::shared_ptr<const Table> table_;
  Rank end_;
};

}  // namespace chomp::storage
