// Reads a store, as docs/store.md describes it. The manifest and the extents only say where to
// look: if they lie, blocks are missing or break the rule. But each rank must have just one value.
#pragma once

#include <rocksdb/db.h>
#include <rocksdb/version.h>

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "space.hpp"

namespace prover {

inline constexpr int kLongestRow = 1'000'000;

inline bool is_shape(const Rows& rows) {
  return !rows.empty() && rows[0] <= kLongestRow && std::ranges::is_sorted(rows, std::greater());
}

[[gnu::always_inline]] inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Failure(Failure::Unreadable, std::string("unreadable store: ") + otherwise);
}

inline u64 load(const char* bytes, std::size_t size = 8) {
  u64 little_endian = 0;
  std::memcpy(&little_endian, bytes, size);
  return little_endian;
}

/// The formulas are under "Blocks" in docs/store.md. Each P-position is a one and a field.
inline void decode(u64 first, std::string_view bytes, Block& block) {
  require(bytes.size() >= 10 && (bytes[0] == 1 || bytes[0] == 2), "a block has no known header");
  const u64 order = load(&bytes[1], 1), count = load(&bytes[2], 2), span = load(&bytes[4], 4);
  const u64 unary_bytes = load(&bytes[8], 2);
  const bool is_allowed = count <= 2048 && order <= (bytes[0] == 1 ? 31 : 16);
  require(is_allowed && 10 + unary_bytes <= bytes.size(), "a block has an impossible header");
  // With zeros after each stream, no load passes its end.
  const auto unary = std::string(bytes.substr(10, unary_bytes)).append(8, '\0');
  const auto binary = std::string(bytes.substr(10 + unary_bytes)).append(4 * count + 8, '\0');
  block.first = first, block.end = first + span, block.offsets.resize(count);
  u64 found = 0, next = 0, unary_at = 0, binary_at = 0, least = u64{1} << order;
  const auto read = [&](auto golomb) {
    for (u64 byte = 0; byte < unary_bytes; byte += 8) {
      for (u64 ones = load(&unary[byte]); ones != 0; ones &= ones - 1) {
        const u64 one = 8 * byte + std::countr_zero(ones);
        const u64 width = order + (golomb ? one - unary_at : 0), power = u64{1} << width % 64;
        const u64 field = load(&binary[binary_at / 8]) >> binary_at % 8 & (power - 1);
        const u64 rank = field + (golomb ? next + power - least : (one - found) * power);
        require(width <= 32 && found < count && rank >= next, "a block has a bad code");
        block.offsets[found++] = rank, next = rank + 1, unary_at = one + 1, binary_at += width;
      }
    }
  };
  bytes[0] == 1 ? read(std::true_type()) : read(std::false_type());
  const bool fits = (unary_at + 7) / 8 == unary_bytes && found == count && next <= span;
  require(fits && 10 + unary_bytes + (binary_at + 7) / 8 == bytes.size(), "a block has a bad size");
}

struct Table {
  int number = 0;
  Rows frame;  ///< The shape of its positions. The longest rows have no bound.
  u64 solved = Space::kTooMany - 1;  ///< The number of ranks that it claims to have.
};

struct Store {
  using Json = nlohmann::json;
  const Json manifest;
  const u64 stripe_bits = manifest.at("stripe_bits"), shard_count = manifest.at("shards");
  std::vector<std::shared_ptr<rocksdb::DB>> shards;
  std::vector<Table> tables;
  std::vector<Rows> complete;  ///< The shapes that it claims to have.

  explicit Store(const std::string& path) : manifest(read_json(path + "/chomp-manifest")) {
    require(manifest.at("format") <= 3 && stripe_bits < 64 && shard_count > 0, "unknown format");
    for (const std::string list : {"tables", "holds", "boxes", "shapes"}) {
      for (const Json& entry : manifest.value(list, Json::array())) {
        if (entry.contains("dropped")) continue;
        const Rows box(entry.value("rows", 0U) % 256, entry.value("cols", 0));
        Rows shape = entry.value("shape", box);
        require(is_shape(shape) && shape.back() > 0, "a shape is invalid");
        if (entry.value("complete", false)) complete.push_back(shape);
        std::ranges::replace(shape, int{shape[0]}, kLongestRow);
        if (list != "holds") tables.push_back({table_of(entry), shape});
      }
    }
    rocksdb::Options options;
    options.max_open_files = std::max(20, static_cast<int>(512 / shard_count));
    for (u64 shard = 0; shard < shard_count && !tables.empty(); ++shard) {
      const std::string directory = path + "/shard-" + std::to_string(shard);
      const Json extents = read_json(directory + "/extents").at("tables");
      for (Table& table : tables) {  // Each ends where a shard stops, or where a drop has cut it.
        const u64 end = end_in(extents, table, 0), stripe = end >> stripe_bits;
        const u64 ahead = (shard + shard_count - stripe % shard_count) % shard_count;
        table.solved = std::min({table.solved, ahead == 0 ? end : (stripe + ahead) << stripe_bits,
                                 end_in(manifest.value("cuts", Json()), table, table.solved)});
      }
      std::conditional_t<ROCKSDB_MAJOR >= 10, std::unique_ptr<rocksdb::DB>, rocksdb::DB*> db{};
      require_ok(rocksdb::DB::OpenForReadOnly(options, directory, &db));
      shards.emplace_back(std::move(db));  // NOLINT(performance-move-const-arg)
    }
  }

  [[nodiscard]] Reader open(const Table& table) const {
    const int id = table.number;
    const std::string prefix = id < 256 ? big_endian(id, 1) : "\xff" + big_endian(id, 4);
    std::vector<std::shared_ptr<rocksdb::Iterator>> entries(shard_count);
    return {[this, prefix, entries](u64 rank, Block& block) mutable {
      const u64 shard = (rank >> stripe_bits) % shard_count;
      if (!entries[shard]) entries[shard].reset(shards[shard]->NewIterator({}));
      rocksdb::Iterator& entry = *entries[shard];
      const std::string key = prefix + big_endian(rank);
      if (!entry.Valid() || entry.key() != key) entry.SeekForPrev(key);
      require_ok(entry.status());
      const rocksdb::Slice at = entry.Valid() ? entry.key() : "";
      require(at.size() == key.size() && at.starts_with(prefix), "a block is missing");
      const u64 first = __builtin_bswap64(load(at.data() + prefix.size()));
      decode(first, entry.value().ToStringView(), block);
      require(rank < block.end, "a block is missing");
      entry.Next();
      require_ok(entry.status());
      const bool apart = !entry.Valid() || entry.key().compare(prefix + big_endian(block.end)) >= 0;
      require(apart && (first ^ (block.end - 1)) >> stripe_bits == 0, "blocks or stripes overlap");
    }};
  }

  static Json read_json(const std::string& file) {
    std::string line;
    require(!std::getline(std::ifstream(file), line).fail(), (file + " is missing").c_str());
    return Json::parse(line);
  }
  static int table_of(const Json& entry) { return entry.value("table", entry.value("rows", 0)); }
  static u64 end_in(const Json& list, const Table& table, u64 otherwise) {
    for (const Json& entry : list) {
      if (table_of(entry) == table.number) return entry.at("end");
    }
    return otherwise;
  }
  static std::string big_endian(u64 number, unsigned bytes = 8) {
    return bytes == 0 ? "" : big_endian(number >> 8U, bytes - 1) + static_cast<char>(number);
  }
  static void require_ok(const rocksdb::Status& s) { require(s.ok(), s.ToString().c_str()); }
};

}  // namespace prover
