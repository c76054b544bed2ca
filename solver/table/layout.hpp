// How a table is divided among the shards of a store, or the nodes of a cluster.
#pragma once

#include <algorithm>

#include "solver/core/ranks.hpp"

namespace chomp {

/// Ranks are dealt to the shards in turn, in stripes of 2^stripe_bits. A lone shard has them all.
struct Layout {
  int shards = 1;
  int stripe_bits = 63;

  [[nodiscard]] int shard_of(Rank rank) const {
    return static_cast<int>((rank >> stripe_bits) % shards);
  }
  [[nodiscard]] Span stripe_of(Rank rank) const {
    const Rank first = rank >> stripe_bits << stripe_bits;
    return {first, first + (Rank{1} << stripe_bits)};
  }
  /// The first rank from `rank` on that belongs to `shard`.
  [[nodiscard]] Rank next_in(int shard, Rank rank) const {
    const Rank stripes_ahead = (shard + shards - shard_of(rank)) % shards;
    return stripes_ahead == 0 ? rank : stripe_of(rank).first + (stripes_ahead << stripe_bits);
  }
  /// Calls visit(shard, piece) for the part of `span` in each stripe, in order.
  template <typename Visit>
  void for_each_piece(Span span, Visit visit) const {
    for (Rank at = span.first; at < span.end; at = stripe_of(at).end) {
      visit(shard_of(at), Span{at, std::min(span.end, stripe_of(at).end)});
    }
  }
  bool operator==(const Layout&) const = default;
};

}  // namespace chomp
