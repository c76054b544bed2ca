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

/// The version that this release writes, and the newest that it reads.
inline constexpr int kFormatVersion = 1;

/// The end of the name of a file that is being written.
inline constexpr std::string_view kDraftSuffix = ".draft";

/// A box that was asked for, with rows <= cols.
struct BoxRecord {
  Box box;
  std::optional<Tally> tally;  ///< Its P-count and digest, once it is complete.
  bool operator==(const BoxRecord&) const = default;
};

struct Manifest {
  std::string id;
  Layout layout;
  std::vector<BoxRecord> boxes;
  bool operator==(const Manifest&) const = default;

  /// With a new identity and no boxes.
  static Manifest fresh(Layout layout);
  /// Lists `box`, unless it is listed.
  void begin(Box box);
  void complete(Box box, Tally tally);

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
  std::map<int, Extent> tables;  ///< By number of rows.
  bool operator==(const Extents&) const = default;

  static std::filesystem::path path_in(const std::filesystem::path& shard);
  static Extents read(const std::filesystem::path& shard);
  void write(const std::filesystem::path& directory) const;
};

}  // namespace chomp::storage
