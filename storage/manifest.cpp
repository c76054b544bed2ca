#include "storage/manifest.hpp"

#include <fmt/format.h>
#include <rocksdb/env.h>

#include <algorithm>
#include <boost/crc.hpp>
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
void write_sealed(const std::filesystem::path& path, nlohmann::json content) {
  content["format"] = kFormatVersion;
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
    if (const int format = content.at("format"); format > kFormatVersion) {
      throw StoreError(fmt::format("{} has store format {}, newer than format {}: upgrade chomp",
                                   path.string(), format, kFormatVersion));
    }
    if (text != seal(line)) throw_damaged(path, "the checksum does not match");
    parse(content);
  } catch (const nlohmann::json::exception&) {
    throw_damaged(path, "the content cannot be parsed");
  } catch (const std::logic_error&) {
    throw_damaged(path, "a field is invalid");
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

BoxRecord& record_of(std::vector<BoxRecord>& boxes, Box box) {
  const auto at = std::partition_point(boxes.begin(), boxes.end(),
                                       [box](const BoxRecord& record) { return record.box < box; });
  return at != boxes.end() && at->box == box ? *at : *boxes.insert(at, {box, std::nullopt});
}

}  // namespace

std::filesystem::path Manifest::path_in(const std::filesystem::path& store) {
  return store / "chomp-manifest";
}

Manifest Manifest::fresh(Layout layout) {
  return {rocksdb::Env::Default()->GenerateUniqueId(), layout, {}};
}

void Manifest::begin(Box box) {
  record_of(boxes, View::as_stored(box));
}

void Manifest::complete(Box box, Tally tally) {
  box = View::as_stored(box);
  // A smaller box that was begun and left is solved now, and needs no entry of its own.
  std::erase_if(boxes, [box](const BoxRecord& record) {
    return !record.tally && record.box.rows == box.rows && record.box.cols < box.cols;
  });
  record_of(boxes, box).tally = tally;
}

Manifest Manifest::from_json(const json& content) {
  Manifest manifest;
  manifest.id = content.at("id");
  manifest.layout = {get_int(content, "shards", 1, 1 << 20U),
                     get_int(content, "stripe_bits", 0, 63)};
  for (const json& entry : content.at("boxes")) {
    const Box box{get_int(entry, "rows", 1, 64), get_int(entry, "cols", 1, kMaxSide)};
    manifest.boxes.push_back({box, std::nullopt});
    if (entry.at("complete")) manifest.boxes.back().tally = get_tally(entry);
  }
  return manifest;
}

json Manifest::to_json() const {
  json entries = json::array();
  for (const auto& [box, tally] : boxes) {
    entries.push_back({{"rows", box.rows}, {"cols", box.cols}, {"complete", tally.has_value()}});
    if (tally) put_tally(entries.back(), *tally);
  }
  return {{"id", id},
          {"shards", layout.shards},
          {"stripe_bits", layout.stripe_bits},
          {"boxes", entries}};
}

Manifest Manifest::read(const std::filesystem::path& store) {
  Manifest manifest;
  read_sealed(path_in(store), [&](const json& content) { manifest = from_json(content); });
  return manifest;
}

void Manifest::write(const std::filesystem::path& store) const {
  write_sealed(path_in(store), to_json());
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
