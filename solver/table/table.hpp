// A table: the P-positions among all positions within a frame, from rank 0 up to some end.
// Below that end, a position that is not listed is N. This is all that the solver knows of a
// store.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <shared_mutex>

#include "solver/table/block.hpp"
#include "solver/table/list.hpp"

namespace chomp {

/// The const members may be called from any thread, also while another thread writes.
class Table {
 public:
  virtual ~Table() = default;

  /// See shape.hpp. That of a box only fixes the number of rows.
  [[nodiscard]] virtual const Shape& frame() const = 0;
  [[nodiscard]] int rows() const { return frame().rows(); }
  /// Every rank below this is solved and can be read.
  [[nodiscard]] virtual Rank solved() const = 0;
  /// The widest shape that is solved whole. It has the width -1 if nothing is.
  [[nodiscard]] Shape held() const { return frame().cut_to(frame().widest_within(solved())); }
  /// The narrowest shape that has every solved position.
  [[nodiscard]] Shape begun() const;

  /// The block that holds `rank` < solved(). Throws StoreError if there is none: a lost block must
  /// not read as a run of N-positions.
  [[nodiscard]] Block block_at(Rank rank) const;
  /// Adds the block that holds the first rank that `list` lacks, and any that follow and are
  /// quicker to read along with it. Those ranks must be solved.
  virtual void read_into(PList& list) const;
  /// Calls visit(rank) for each P-position of a solved span, in order.
  template <typename Visit>
  void for_each_p(Span span, const Visit& visit) const {
    for (Rank at = span.first; at < span.end;) {
      const Block block = at == span.first ? block_at(at) : block_from(at);
      for (const Offset offset : block.offsets) {
        if (span.contains(block.span.first + offset)) visit(block.span.first + offset);
      }
      at = block.span.end;
    }
  }
  /// The tally of all ranks below `end`, if the table knows it without reading any block.
  [[nodiscard]] virtual std::optional<Tally> known_tally(Rank end) const = 0;

 private:
  /// Like block_at(), for a rank at which another block ends.
  [[nodiscard]] Block block_from(Rank first) const;
  /// The block that holds `rank`, if there is one. Otherwise its span does not contain `rank`.
  [[nodiscard]] virtual Block find_block(Rank rank) const = 0;
};

using Tables = std::vector<std::shared_ptr<const Table>>;

/// One thread at a time may write.
class WritableTable : public Table {
 public:
  /// Adds the next block. It starts at or before the end of what was added before, and the part
  /// that the table holds already is ignored.
  virtual void append(const EncodedBlock& block) = 0;
  /// Makes all appended blocks durable and readable, which moves solved().
  virtual void commit() = 0;
};

class MemoryTable final : public WritableTable {
 public:
  /// An empty table, for `shape` and all others with its frame.
  explicit MemoryTable(const Shape& shape) : frame_(shape.frame()) {}

  [[nodiscard]] const Shape& frame() const override { return frame_; }
  [[nodiscard]] Rank solved() const override;
  [[nodiscard]] std::optional<Tally> known_tally(Rank end) const override;
  void read_into(PList& list) const override;
  void append(const EncodedBlock& block) override;
  void commit() override {}

 private:
  /// The last that starts at or before `rank`, or null. It stays where it is.
  [[nodiscard]] const EncodedBlock* block_before(Rank rank) const;
  [[nodiscard]] Block find_block(Rank rank) const override;

  Shape frame_;
  mutable std::shared_mutex mutex_;  // Guards blocks_.
  std::deque<EncodedBlock> blocks_;
};

}  // namespace chomp
