// What a store says of itself. The manifest describes the whole store, and each shard records how
// far its own blocks reach. Both are written only after the blocks that they vouch for are durable,
// so RocksDB's content can be validated against them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "solver/table/block.hpp"
#include "solver/table/layout.hpp"
#include "storage/sealed.hpp"

namespace chomp::storage {

/// A table of boxes goes by its number of rows. Those of other shapes are numbered from here on.
using TableId = int;
inline constexpr TableId kFirstShapeTable = 256;

/// For messages: "7 rows", or "the shapes of table 256".
std::string name_of_table(TableId table);

/// A box or another shape that was asked for, the way round in which it is stored.
struct ShapeRecord {
  Shape shape;
  TableId table = 0;
  std::optional<Tally> tally{};  ///< Its P-count and digest, once it is complete.
  bool operator==(const ShapeRecord&) const = default;
};

/// What is left of a table when it is cut back.
struct Cut {
  TableId table = 0;
  Rank end = 0;                     ///< 0 frees the table.
  std::vector<ShapeRecord> kept{};  ///< By width. The complete ones lie below `end`.
};

struct Manifest {
  std::string id;
  Layout layout;
  std::vector<ShapeRecord> records;  ///< By table, and then by width.
  /// No number is given out twice, since a reader may still know it from a table that was dropped.
  TableId last_shape_table = 0;
  /// Tables that end here, though the shards may still have later blocks of theirs.
  std::map<TableId, Rank> unfinished_cuts{};
  bool operator==(const Manifest&) const = default;

  /// With a new identity and no records.
  static Manifest fresh(Layout layout);
  /// Lists `shape`, unless it is listed, and returns its table.
  TableId begin(const Shape& shape);
  void complete(const Shape& shape, Tally tally);
  void cut_back(const Cut& cut);

  /// Those of one table, by width.
  [[nodiscard]] std::vector<ShapeRecord> records_of(const Shape& frame) const;
  /// The frame of each table.
  [[nodiscard]] std::map<TableId, Shape> frames() const;
  /// 1 as long as there have been only boxes.
  [[nodiscard]] int format() const;

  static Manifest from_json(const nlohmann::json& content);
  [[nodiscard]] nlohmann::json to_json() const;

  static std::filesystem::path path_in(const std::filesystem::path& store);
  static Manifest read(const std::filesystem::path& store);
  void write(const std::filesystem::path& store) const;
};

/// A shard's part of one table.
struct Extent {
  Rank end = 0;  ///< The end of its last block. It has all of its ranks below that.
  Tally tally;
  bool operator==(const Extent&) const = default;
};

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
