// The manifest and the extents as JSON, in every released format. docs/store.md lists the fields.
#include <climits>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "storage/manifest.hpp"
#include "storage/sealed.hpp"

namespace chomp::storage {
namespace {

using nlohmann::json;

int get_int(const json& object, const char* field, int min, int max) {
  const std::int64_t value = object.at(field);
  if (value < min || value > max) throw std::out_of_range(field);
  return static_cast<int>(value);
}

/// Formats 1 and 2 name a table of boxes by "rows".
TableId get_table(const json& entry) {
  return entry.contains("table") ? get_int(entry, "table", 1, INT_MAX - 1)
                                 : get_int(entry, "rows", 1, 64);
}

Shape get_shape(const json& entry) {
  if (entry.contains("shape")) return Position(entry.at("shape").get<std::vector<int>>());
  return {get_int(entry, "rows", 1, 64), get_int(entry, "cols", 1, kMaxSide)};
}

json shape_to_json(const Shape& shape) {
  if (shape.is_box()) return {{"rows", shape.rows()}, {"cols", shape.cols()}};
  return {{"shape", shape.lengths()}};
}

std::optional<Tally> tally_if_complete(const json& entry) {
  return entry.at("complete") ? std::optional(get_tally(entry)) : std::nullopt;
}

/// Formats 1 and 2 list shapes, but not who wanted them. The journal of a stopped search does not
/// settle that either, since it is the same with --keep, and if the user began the same box. So
/// they are all the user's.
void read_listed_shapes(const json& content, Manifest& manifest) {
  for (const json& entries : {content.at("boxes"), content.value("shapes", json::array())}) {
    for (const json& entry : entries) {
      if (entry.contains("dropped")) continue;
      const Shape shape = get_shape(entry);
      const TableId table = get_table(entry);
      manifest.tables.emplace(table, TableRecord{shape.frame(), {{0, Maker{}}}});
      manifest.add(
          {shape, Holder::User, table, View::sieved_part(shape).cols(), tally_if_complete(entry)});
      if (!shape.is_box()) manifest.last_shape_table = table;
    }
  }
}

void read_holds(const json& content, Manifest& manifest) {
  manifest.revision = content.at("revision");
  manifest.cuts_made = content.at("cuts_made");
  for (const json& entry : content.at("tables")) {
    TableRecord record{get_shape(entry), {}, {entry.at("proved"), entry.at("proof_stopped_at")}};
    for (const json& made : entry.at("made")) {
      record.makers.emplace(made.at("first"), Maker{made.at("version"), made.at("commit"),
                                                    made.at("device"), made.at("date")});
    }
    manifest.tables.emplace(get_table(entry), std::move(record));
  }
  for (const json& entry : content.at("holds")) {
    const Holder holder = entry.at("holder") == "search" ? Holder::Search : Holder::User;
    const Hold hold{get_shape(entry), holder, get_table(entry),
                    get_int(entry, "width", 0, kMaxSide), tally_if_complete(entry)};
    if (!manifest.tables.contains(hold.table)) throw std::out_of_range("table");
    manifest.add(hold);
  }
}

Manifest manifest_from(const json& content) {
  Manifest manifest;
  manifest.format = content.at("format");
  manifest.id = content.at("id");
  manifest.layout = {get_int(content, "shards", 1, 1 << 20U),
                     get_int(content, "stripe_bits", 0, 63)};
  (manifest.format < 3 ? read_listed_shapes : read_holds)(content, manifest);
  manifest.last_shape_table = content.value("last_shape_table", manifest.last_shape_table);
  for (const json& entry : content.value("cuts", json::array())) {
    manifest.unfinished_cuts[get_table(entry)] = entry.at("end");
  }
  return manifest;
}

json manifest_to_json(const Manifest& manifest) {
  json content{{"format", kNewestFormat},
               {"id", manifest.id},
               {"revision", manifest.revision},
               {"cuts_made", manifest.cuts_made},
               {"shards", manifest.layout.shards},
               {"stripe_bits", manifest.layout.stripe_bits},
               {"last_shape_table", manifest.last_shape_table},
               {"tables", json::array()},
               {"holds", json::array()}};
  for (const auto& [table, record] : manifest.tables) {
    json& entry = content["tables"].emplace_back(shape_to_json(record.frame));
    entry.update({{"table", table},
                  {"made", json::array()},
                  {"proved", record.proof.proved},
                  {"proof_stopped_at", record.proof.stopped_at}});
    for (const auto& [first, maker] : record.makers) {
      entry["made"].push_back({{"first", first},
                               {"version", maker.version},
                               {"commit", maker.commit},
                               {"device", maker.device},
                               {"date", maker.date}});
    }
  }
  for (const Hold& hold : manifest.holds) {
    json& entry = content["holds"].emplace_back(shape_to_json(hold.shape));
    entry.update({{"holder", to_string(hold.holder)},
                  {"table", hold.table},
                  {"width", hold.width},
                  {"complete", hold.tally.has_value()}});
    if (hold.tally) put_tally(entry, *hold.tally);
  }
  for (const auto& [table, end] : manifest.unfinished_cuts) {
    content["cuts"].push_back({{"table", table}, {"end", end}});
  }
  return content;
}

}  // namespace

Manifest Manifest::parse(const std::string& text) {
  return manifest_from(json::parse(text));
}

std::string Manifest::text() const {
  return manifest_to_json(*this).dump();
}

std::filesystem::path Manifest::path_in(const std::filesystem::path& store) {
  return store / "chomp-manifest";
}

Manifest Manifest::read(const std::filesystem::path& store) {
  Manifest manifest;
  read_sealed(path_in(store), [&](const json& content) { manifest = manifest_from(content); });
  return manifest;
}

void Manifest::write(const std::filesystem::path& store) const {
  write_sealed(path_in(store), manifest_to_json(*this));
}

void Manifest::write_next(const std::filesystem::path& store) {
  format = kNewestFormat;
  ++revision;
  write(store);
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
    entries.push_back({{"table", table}, {"end", extent.end}});
    put_tally(entries.back(), extent.tally);
  }
  write_sealed(path_in(directory), {{"id", id}, {"shard", shard}, {"tables", entries}});
}

}  // namespace chomp::storage
