// A segment's P-positions in the form that is quickest to read back: 16-bit offsets, in pages of
// 65,536 ranks.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "chomp/solver/dense/bitmap.hpp"

namespace chomp {

/// Immutable, so any thread may read it.
class PList {
 public:
  /// `offsets` rise, and count from span.first.
  PList(Span span, std::span<const Offset> offsets);
  /// Reads a solved span. block_at(rank) gives the block that holds `rank`, and the ranks rise.
  static PList load(Span span, const std::function<Block(Rank)>& block_at);

  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] std::size_t bytes() const;

  /// Sets out[rank - part.first] for each P-position in `part`, which lies within span().
  void mark(Span part, Word* out) const;

 private:
  /// How many P-positions lie before `offset`.
  [[nodiscard]] std::size_t count_below(Rank offset) const;

  Span span_;
  std::vector<std::uint32_t> page_starts_;  // Indices into offsets_, with one past the last page.
  std::vector<std::uint16_t> offsets_;
};

/// Where a segment finds its children. Any thread may call it.
class ListSource {
 public:
  virtual ~ListSource() = default;
  /// The list of a solved segment.
  virtual std::shared_ptr<const PList> get(Span segment) = 0;
};

}  // namespace chomp
