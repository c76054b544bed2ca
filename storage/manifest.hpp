// What a store says of itself. The manifest describes the whole store, and each shard records how
// far its own blocks reach. Both are written only after the blocks that they vouch for are durable,
// so RocksDB's content can be validated against them. docs/store.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chomp/solver/tally.hpp"

namespace chomp::storage {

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
  bool operator==(const Layout&) const = default;
};

/// A box that was asked for, with rows <= cols.
struct BoxRecord {
  Box box;
  std::optional<Tally> tally;  ///< Its P-count and digest, once it is complete.
};

struct Manifest {
  std::string id;
  Layout layout;
  std::vector<BoxRecord> boxes;

  static std::filesystem::path path_in(const std::filesystem::path& store);
  static Manifest read(const std::filesystem::path& store);
  void write(const std::filesystem::path& store) const;
};

/// A shard's part of one table.
struct Extent {
  Rank end = 0;  ///< The end of its last block. It has all of its ranks below that.
  Tally tally;
};

struct Extents {
  std::string id;  ///< The store's.
  int shard = 0;
  std::map<int, Extent> tables;  ///< By number of rows.

  static std::filesystem::path path_in(const std::filesystem::path& shard);
  static Extents read(const std::filesystem::path& shard);
  void write(const std::filesystem::path& directory) const;
};

}  // namespace chomp::storage
