#include "chomp/storage/manifest.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "chomp/storage/sealed_file.hpp"

namespace chomp::storage {
namespace {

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

}  // namespace

std::filesystem::path Manifest::path_in(const std::filesystem::path& store) {
  return store / "chomp-manifest";
}

Manifest Manifest::read(const std::filesystem::path& store) {
  Manifest manifest;
  read_sealed(path_in(store), [&](const json& content) {
    manifest.id = content.at("id");
    manifest.layout = {get_int(content, "shards", 1, 1 << 20U),
                       get_int(content, "stripe_bits", 0, 63)};
    for (const json& entry : content.at("boxes")) {
      const Box box{get_int(entry, "rows", 1, 64), get_int(entry, "cols", 1, kMaxSide)};
      manifest.boxes.push_back({box, std::nullopt});
      if (entry.at("complete")) manifest.boxes.back().tally = get_tally(entry);
    }
  });
  return manifest;
}

void Manifest::write(const std::filesystem::path& store) const {
  json entries = json::array();
  for (const auto& [box, tally] : boxes) {
    entries.push_back({{"rows", box.rows}, {"cols", box.cols}, {"complete", tally.has_value()}});
    if (tally) put_tally(entries.back(), *tally);
  }
  write_sealed(path_in(store), {{"id", id},
                                {"shards", layout.shards},
                                {"stripe_bits", layout.stripe_bits},
                                {"boxes", entries}});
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
      extents.tables[get_int(entry, "rows", 1, 64)] = {entry.at("end"), get_tally(entry)};
    }
  });
  return extents;
}

void Extents::write(const std::filesystem::path& directory) const {
  json entries = json::array();
  for (const auto& [rows, extent] : tables) {
    entries.push_back({{"rows", rows}, {"end", extent.end}});
    put_tally(entries.back(), extent.tally);
  }
  write_sealed(path_in(directory), {{"id", id}, {"shard", shard}, {"tables", entries}});
}

}  // namespace chomp::storage
