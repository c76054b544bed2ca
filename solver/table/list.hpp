// A list: the P-positions of one span, as the blocks that cover it, end to end. The sieve marks a
// bitmap straight from that code, so a list is only copied on its way from a store or another node.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solver/table/codec.hpp"

namespace chomp {

/// Once it is whole, any thread may read it.
class PList {
 public:
  /// An empty list, for a span of fewer than 2^31 ranks. It has room for about `bytes` of blocks.
  explicit PList(Span span, std::size_t bytes = 0);

  [[nodiscard]] Span span() const { return span_; }
  /// The ranks that are still missing.
  [[nodiscard]] Span rest() const { return {std::min(covered_.end, span_.end), span_.end}; }
  /// The memory that it takes.
  [[nodiscard]] std::size_t bytes() const;

  /// Adds the block that starts at `first`. Throws StoreError unless it is the next.
  void add(Rank first, std::string_view block);

  /// Marks the P-positions of some part of a list in a bitmap, from its start to its end. Bit 0 is
  /// the part's first rank. It may also set the bit after the part.
  class Marker {
   public:
    /// `part` lies within the list's span, and has fewer than 2^27 ranks. Throws StoreError unless
    /// the list is whole.
    Marker(std::shared_ptr<const PList> list, Span part);

    /// Goes on to about the bit `limit`, and sets none of the part from there on. A limit at the
    /// end of the part finishes it. The caller may know that the bits from `set_from` up to `limit`
    /// are set.
    void mark_below(Rank limit, Rank set_from, std::uint64_t* out);

   private:
    void open_block(Rank first);

    std::shared_ptr<const PList> list_;
    Span part_;
    std::string_view later_;  // The blocks after the open one.
    Span block_;
    codec::Streams streams_;
    codec::Place place_;
  };

 private:
  struct Start {
    Rank first;
    std::size_t byte;
  };

  Span span_;
  Span covered_;               // By the blocks so far.
  std::string blocks_;         // All are Elias-Fano codes. Their slack follows the last.
  std::vector<Start> starts_;  // Of a block in every few kilobytes, but not of the first.
};

}  // namespace chomp
