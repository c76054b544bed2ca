// What a store says of itself. The manifest describes the whole store, and each shard records how
// far its own blocks reach. Both are written only after the blocks that they vouch for are durable,
// so RocksDB's content can be validated against them.
//
// Each is one line of JSON and a line with its CRC-32, and is replaced atomically: see
// docs/store.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/table/block.hpp"
#include "solver/table/layout.hpp"

namespace chomp::storage {

/// The newest format that this release reads. It writes the oldest that can hold the content.
inline constexpr int kNewestFormat = 2;

/// A table of boxes goes by its number of rows. Those of other shapes are numbered from here on.
using TableId = int;
inline constexpr TableId kFirstShapeTable = 256;

/// For messages: "7 rows", or "the shapes of table 256".
std::string name_of_table(TableId table);

/// The end of the name of a file that is being written.
inline constexpr std::string_view kDraftSuffix = ".draft";

/// A box or another shape that was asked for, the way round in which it is stored.
struct ShapeRecord {
  Shape shape;
  TableId table = 0;
  std::optional<Tally> tally{};  ///< Its P-count and digest, once it is complete.
  bool operator==(const ShapeRecord&) const = default;
};

struct Manifest {
  std::string id;
  Layout layout;
  std::vector<ShapeRecord> records;  ///< By table, and then by width.
  bool operator==(const Manifest&) const = default;

  /// With a new identity and no records.
  static Manifest fresh(Layout layout);
  /// Lists `shape`, unless it is listed, and returns its table.
  TableId begin(const Shape& shape);
  void complete(const Shape& shape, Tally tally);

  /// The frame of each table.
  [[nodiscard]] std::map<TableId, Shape> frames() const;
  /// 1 as long as there are only boxes.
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
