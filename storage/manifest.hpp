// What a store says of itself: its tables, and for whom it holds them.
//
// A hold is somebody's claim on a box or shape. A table reaches only as far as its holds need, and
// goes with the last of them. The manifest is written only after the blocks that it vouches for are
// durable, so RocksDB's content can be validated against it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chomp/store.hpp"
#include "solver/table/layout.hpp"
#include "solver/view/view.hpp"

namespace chomp::storage {

/// A table of boxes goes by its number of rows. Those of other shapes are numbered from here on.
using TableId = int;
inline constexpr TableId kFirstShapeTable = 256;

/// For messages: "7 rows", or "the shapes of table 256".
std::string name_of_table(TableId table);

/// A shape lies in the table of its own frame, or as a guest in another one that covers it.
struct Hold {
  Shape shape;  ///< The way round in which it is stored.
  Holder holder = Holder::User;
  TableId table = 0;
  int width = 0;                 ///< The longest first row that it needs of that table.
  std::optional<Tally> tally{};  ///< Its P-count and digest, once it is complete.
  bool operator==(const Hold&) const = default;
};

using HoldFilter = std::function<bool(const Hold&)>;

/// This build, today.
Maker maker_on(std::string device);

struct ProofMark {
  Rank proved = 0;      ///< All ranks below it are.
  Rank stopped_at = 0;  ///< Where a full check goes on; 0 if the last one ended.
  bool operator==(const ProofMark&) const = default;
};

struct TableRecord {
  Shape frame;
  /// By the first rank that each has made. It made all up to the next one's.
  std::multimap<Rank, Maker> makers{};
  ProofMark proof{};
};

struct Manifest {
  int format = 0;  ///< Of the file that it was read from.
  std::string id;
  std::uint64_t revision = 0;  ///< It rises with every change.
  Layout layout;
  std::map<TableId, TableRecord> tables;
  std::vector<Hold> holds;  ///< The boxes first. Those of one frame go by width.
  /// No number is given out twice, since a reader may still know it from a table that was dropped.
  TableId last_shape_table = 0;
  /// Tables that end here, though the shards may still have later blocks of theirs.
  std::map<TableId, Rank> unfinished_cuts;
  std::uint64_t cuts_made = 0;  ///< Ever, in all tables.

  /// With a new identity and no tables.
  static Manifest fresh(Layout layout);

  [[nodiscard]] std::optional<TableId> table_of(const Shape& frame) const;
  [[nodiscard]] std::vector<Hold> holds_where(const HoldFilter& matches) const;
  [[nodiscard]] bool is_guest(const Hold& hold) const;
  /// The first rank of its table that `hold` does not need.
  [[nodiscard]] Rank end_of(const Hold& hold) const;
  /// How far the holds that count need the table.
  [[nodiscard]] Rank needed(TableId table, const HoldFilter& counts) const;
  /// Those who made the ranks below `end`, in order.
  [[nodiscard]] std::vector<Maker> makers_of(TableId table, Rank end) const;

  /// A hold on `shape` in the table of its own frame, which must be listed.
  [[nodiscard]] Hold own_hold(const Shape& shape, Holder holder) const;
  /// A hold on the shape of `view`, where that reads it.
  [[nodiscard]] Hold hold_on(const View& view, Holder holder) const;

  /// Lists the table of that frame, unless it is listed.
  TableId add_table(const Shape& frame);
  /// Lists `hold`, or adds its tally to the listed one.
  void add(const Hold& hold);
  /// The same. If it is complete, its holder gives up that shape in every other table.
  void settle(const Hold& hold);
  /// Takes holds away, and cuts their tables back to what the others need.
  void release(const HoldFilter& goes);
  void cut(TableId table, Rank end);
  /// Records who makes the ranks from `first` on.
  void set_makers(TableId table, Rank first, const std::vector<Maker>& makers);

  // manifest_file.cpp has these.

  /// Reads every released format.
  static Manifest parse(const std::string& text);
  /// In the newest format.
  [[nodiscard]] std::string text() const;

  static std::filesystem::path path_in(const std::filesystem::path& store);
  static Manifest read(const std::filesystem::path& store);
  void write(const std::filesystem::path& store) const;
  /// Makes it the next revision, in the newest format, and writes that.
  void write_next(const std::filesystem::path& store);
};

/// A shard's part of one table.
struct Extent {
  Rank end = 0;  ///< The end of its last block. It has all of its ranks below that.
  Tally tally;
  bool operator==(const Extent&) const = default;
};

/// How far a shard's own blocks reach.
struct Extents {
  std::string id;  ///< The store's.
  int shard = 0;
  std::map<TableId, Extent> tables;
  bool operator==(const Extents&) const = default;

  static std::filesystem::path path_in(const std::filesystem::path& shard);
  static Extents read(const std::filesystem::path& shard);
  void write(const std::filesystem::path& directory) const;
};

}  // namespace chomp::storage
