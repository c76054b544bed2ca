#include "storage/manifest.hpp"

#include <fmt/format.h>
#include <rocksdb/env.h>

#include <algorithm>
#include <climits>
#include <iterator>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "solver/view/view.hpp"

namespace chomp::storage {
namespace {

using nlohmann::json;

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

/// The table of a shape's frame, or a new one.
TableId table_for(Manifest& manifest, const Shape& shape) {
  if (shape.is_box()) return shape.rows();
  const std::vector<ShapeRecord> listed = manifest.records_of(shape.frame());
  if (!listed.empty()) return listed.front().table;
  return manifest.last_shape_table = std::max(kFirstShapeTable, manifest.last_shape_table + 1);
}

ShapeRecord& record_of(Manifest& manifest, const Shape& asked) {
  std::vector<ShapeRecord>& records = manifest.records;
  const Shape shape = View::as_stored(asked);
  const TableId table = table_for(manifest, shape);
  const auto at = std::ranges::partition_point(records, [&](const ShapeRecord& record) {
    return std::pair(record.table, record.shape.cols()) < std::pair(table, shape.cols());
  });
  return at != records.end() && at->shape == shape ? *at : *records.insert(at, {shape, table});
}

const char* table_field(TableId table) {
  return table < kFirstShapeTable ? "rows" : "table";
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
  return record_of(*this, shape).table;
}

void Manifest::complete(const Shape& shape, Tally tally) {
  ShapeRecord& record = record_of(*this, shape);
  record.tally = tally;
  // A narrower one that was begun and left is solved now, and needs no entry of its own.
  std::erase_if(records, [table = record.table, cols = record.shape.cols()](const auto& other) {
    return !other.tally && other.table == table && other.shape.cols() < cols;
  });
}

void Manifest::cut_back(const Cut& cut) {
  std::erase_if(records, [&](const ShapeRecord& record) { return record.table == cut.table; });
  records.insert(std::ranges::lower_bound(records, cut.table, {}, &ShapeRecord::table),
                 cut.kept.begin(), cut.kept.end());
  unfinished_cuts[cut.table] = cut.end;
}

std::vector<ShapeRecord> Manifest::records_of(const Shape& frame) const {
  std::vector<ShapeRecord> listed;
  std::ranges::copy_if(records, std::back_inserter(listed),
                       [&](const ShapeRecord& record) { return record.shape.frame() == frame; });
  return listed;
}

std::map<TableId, Shape> Manifest::frames() const {
  std::map<TableId, Shape> frames;
  for (const ShapeRecord& record : records) frames.emplace(record.table, record.shape.frame());
  return frames;
}

int Manifest::format() const {
  return format_for(last_shape_table);
}

Manifest Manifest::from_json(const json& content) {
  Manifest manifest;
  manifest.id = content.at("id");
  manifest.layout = {get_int(content, "shards", 1, 1 << 20U),
                     get_int(content, "stripe_bits", 0, 63)};
  const auto add = [&](const json& entry, const Shape& shape) {
    if (entry.contains("dropped")) return;
    manifest.records.push_back({shape, get_table(entry)});
    if (entry.at("complete")) manifest.records.back().tally = get_tally(entry);
  };
  for (const json& entry : content.at("boxes")) {
    add(entry, {get_int(entry, "rows", 1, 64), get_int(entry, "cols", 1, kMaxSide)});
  }
  for (const json& entry : content.value("shapes", json::array())) {
    add(entry, Position(entry.at("shape").get<std::vector<int>>()));
    manifest.last_shape_table = get_table(entry);
  }
  manifest.last_shape_table = content.value("last_shape_table", manifest.last_shape_table);
  for (const json& entry : content.value("cuts", json::array())) {
    manifest.unfinished_cuts[get_table(entry)] = entry.at("end");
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
  if (last_shape_table > 0) content["last_shape_table"] = last_shape_table;
  for (const auto& [table, end] : unfinished_cuts) {
    content["cuts"].push_back({{table_field(table), table}, {"end", end}});
    if (table >= kFirstShapeTable || frames().contains(table)) continue;
    // Release 1.0.0 knows no cuts, and takes up the blocks of a table only if it lists a box.
    json& boxes = content["boxes"];
    const auto later = std::find_if(boxes.begin(), boxes.end(),
                                    [rows = table](const json& box) { return box["rows"] > rows; });
    boxes.insert(later,
                 json{{"rows", table}, {"cols", table}, {"complete", false}, {"dropped", true}});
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
    entries.push_back({{table_field(table), table}, {"end", extent.end}});
    put_tally(entries.back(), extent.tally);
  }
  write_sealed(path_in(directory), {{"id", id}, {"shard", shard}, {"tables", entries}},
               format_for(tables.empty() ? 0 : tables.rbegin()->first));
}

}  // namespace chomp::storage
