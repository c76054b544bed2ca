// The P-positions of one span, put together from the blocks that cover it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "solver/table/block.hpp"

namespace chomp {

class Excerpt {
 public:
  /// For a span of fewer than 2^32 ranks.
  explicit Excerpt(Span span = {}) : origin_(span.first), rest_(span) {}
  /// Makes it that of another span, and keeps its memory.
  void restart(Span span);

  /// The ranks that are still missing.
  [[nodiscard]] Span rest() const { return rest_; }
  /// Takes what the next block has of them. Throws StoreError unless it holds the first.
  void add(const Block& block);
  /// The same for a block that is still to be decoded.
  void add(Rank first, std::string_view bytes);

  /// They rise, and count from the start of the span. Throws StoreError if any rank is missing.
  [[nodiscard]] std::span<const Offset> offsets() const;

 private:
  [[noreturn]] void report_gap() const;

  Rank origin_;
  Span rest_;
  std::vector<Offset> offsets_;
  Block decoded_;  // Kept for its memory.
};

}  // namespace chomp
