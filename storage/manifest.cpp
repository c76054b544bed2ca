#include "storage/manifest.hpp"

#include <fmt/format.h>
#include <rocksdb/env.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <climits>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "chomp/error.hpp"
#include "solver/view/view.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"

namespace chomp::storage {
namespace {

std::string seal(std::string_view line) {
  boost::crc_32_type crc;
  crc.process_bytes(line.data(), line.size());
  return fmt::format("{}\n{:08x}\n", line, crc.checksum());
}

/// Adds the field "format". The caller must be the only writer of `path`.
void write_sealed(const std::filesystem::path& path, nlohmann::json content, int format) {
  content["format"] = format;
  rocksdb::Env* const env = rocksdb::Env::Default();
  const std::string draft = path.string() + std::string(kDraftSuffix);
  check_write(rocksdb::WriteStringToFile(env, seal(content.dump()), draft, true), path);
  check_write(env->RenameFile(draft, path), path);
  std::unique_ptr<rocksdb::Directory> directory;
  check_write(env->NewDirectory(path.parent_path(), &directory), path);
  check_write(directory->Fsync(), path);
}

/// Passes the content to `parse`. Throws StoreError if the file is missing, altered or of a newer
/// format, or if `parse` finds a field missing.
void read_sealed(const std::filesystem::path& path,
                 const std::function<void(const nlohmann::json&)>& parse) {
  std::string text;
  check_read(rocksdb::ReadFileToString(rocksdb::Env::Default(), path, &text), path);
  const std::string line = text.substr(0, text.find('\n'));
  try {
    // A newer format may be sealed differently, so the version comes first.
    const auto content = nlohmann::json::parse(line);
    if (const int format = content.at("format"); format > kNewestFormat) {
      throw StoreError(fmt::format("{} has store format {}, newer than format {}: upgrade chomp",
                                   path.string(), format, kNewestFormat));
    }
    if (text != seal(line)) throw_damaged(path, "the checksum does not match");
    parse(content);
  } catch (const nlohmann::json::exception&) {
    throw_damaged(path, "the content cannot be parsed");
  } catch (const std::logic_error&) {
    throw_damaged(path, "a field is invalid");
  } catch (const InputError&) {
    throw_damaged(path, "a shape is invalid");
  }
}

using nlohmann::json;

void put_tally(json& object, Tally tally) {
  object["p_positions"] = tally.count;
  object["digest"] = fmt::format("{:016x}", tally.digest);
}

Tally get_tally(const json& object) {
  return {object.at("p_positions"), std::stoull(object.at("digest").get<std::string>(), {}, 16)};
}

int get_int(const json& object, const char* field, int min, int max) {
  const std::int64_t value = object.at(field);
  if (value < min || value > max) throw std::out_of_range(field);
  return static_cast<int>(value);
}

/// A release that knows only format 1 would read the table of a shape as that of a box, and so give
/// wrong answers. Format 2 makes it refuse the store.
int format_for(TableId last_table) {
  return last_table < kFirstShapeTable ? 1 : 2;
}

TableId get_table(const json& entry) {
  return entry.contains("table") ? get_int(entry, "table", kFirstShapeTable, INT_MAX - 1)
                                 : get_int(entry, "rows", 1, 64);
}

TableId table_for(const std::vector<ShapeRecord>& records, const Shape& shape) {
  if (shape.is_box()) return shape.rows();
  const Shape frame = shape.frame();
  TableId unused = kFirstShapeTable;
  for (const ShapeRecord& record : records) {
    if (record.shape.frame() == frame) return record.table;
    unused = std::max(unused, record.table + 1);
  }
  return unused;
}

ShapeRecord& record_of(std::vector<ShapeRecord>& records, const Shape& asked) {
  const Shape shape = View::as_stored(asked);
  const TableId table = table_for(records, shape);
  const auto at = std::ranges::partition_point(records, [&](const ShapeRecord& record) {
    return std::pair(record.table, record.shape.cols()) < std::pair(table, shape.cols());
  });
  return at != records.end() && at->shape == shape ? *at : *records.insert(at, {shape, table});
}

}  // namespace

std::string name_of_table(TableId table) {
  return table < kFirstShapeTable ? fmt::format("{} rows", table)
                                  : fmt::format("the shapes of table {}", table);
}

std::filesystem::path Manifest::path_in(const std::filesystem::path& store) {
  return store / "chomp-manifest";
}

Manifest Manifest::fresh(Layout layout) {
  return {rocksdb::Env::Default()->GenerateUniqueId(), layout, {}};
}

TableId Manifest::begin(const Shape& shape) {
  return record_of(records, shape).table;
}

void Manifest::complete(const Shape& shape, Tally tally) {
  ShapeRecord& record = record_of(records, shape);
  record.tally = tally;
  // A narrower one that was begun and left is solved now, and needs no entry of its own.
  std::erase_if(records, [table = record.table, cols = record.shape.cols()](const auto& other) {
    return !other.tally && other.table == table && other.shape.cols() < cols;
  });
}

std::map<TableId, Shape> Manifest::frames() const {
  std::map<TableId, Shape> frames;
  for (const ShapeRecord& record : records) frames.emplace(record.table, record.shape.frame());
  return frames;
}

int Manifest::format() const {
  return format_for(records.empty() ? 0 : records.back().table);
}

Manifest Manifest::from_json(const json& content) {
  Manifest manifest;
  manifest.id = content.at("id");
  manifest.layout = {get_int(content, "shards", 1, 1 << 20U),
                     get_int(content, "stripe_bits", 0, 63)};
  const auto add = [&](const json& entry, const Shape& shape) {
    manifest.records.push_back({shape, get_table(entry)});
    if (entry.at("complete")) manifest.records.back().tally = get_tally(entry);
  };
  for (const json& entry : content.at("boxes")) {
    add(entry, {get_int(entry, "rows", 1, 64), get_int(entry, "cols", 1, kMaxSide)});
  }
  for (const json& entry : content.value("shapes", json::array())) {
    add(entry, Position(entry.at("shape").get<std::vector<int>>()));
  }
  return manifest;
}

json Manifest::to_json() const {
  json content{{"id", id},
               {"shards", layout.shards},
               {"stripe_bits", layout.stripe_bits},
               {"boxes", json::array()}};
  for (const auto& [shape, table, tally] : records) {
    json entry = shape.is_box() ? json{{"rows", shape.rows()}, {"cols", shape.cols()}}
                                : json{{"shape", shape.lengths()}, {"table", table}};
    entry["complete"] = tally.has_value();
    if (tally) put_tally(entry, *tally);
    content[shape.is_box() ? "boxes" : "shapes"].push_back(entry);
  }
  return content;
}

Manifest Manifest::read(const std::filesystem::path& store) {
  Manifest manifest;
  read_sealed(path_in(store), [&](const json& content) { manifest = from_json(content); });
  return manifest;
}

void Manifest::write(const std::filesystem::path& store) const {
  write_sealed(path_in(store), to_json(), format());
}

std::filesystem::path Extents::path_in(const std::filesystem::path& shard) {
  return shard / "extents";
}

Extents Extents::read(const std::filesystem::path& shard) {
  Extents extents;
  read_sealed(path_in(shard), [&](const json& content) {
    extents.id = content.at("id");
    extents.shard = content.at("shard");
    for (const json& entry : content.at("tables")) {
      extents.tables[get_table(entry)] = {entry.at("end"), get_tally(entry)};
    }
  });
  return extents;
}

void Extents::write(const std::filesystem::path& directory) const {
  json entries = json::array();
  for (const auto& [table, extent] : tables) {
    entries.push_back({{table < kFirstShapeTable ? "rows" : "table", table}, {"end", extent.end}});
    put_tally(entries.back(), extent.tally);
  }
  write_sealed(path_in(directory), {{"id", id}, {"shard", shard}, {"tables", entries}},
               format_for(tables.empty() ? 0 : tables.rbegin()->first));
}

}  // namespace chomp::storage
