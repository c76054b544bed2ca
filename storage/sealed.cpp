#include "storage/sealed.hpp"

#include <fmt/format.h>
#include <rocksdb/env.h>

#include <boost/crc.hpp>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "chomp/error.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"

namespace chomp::storage {

std::string seal(std::string_view content, char separator) {
  boost::crc_32_type crc;
  crc.process_bytes(content.data(), content.size());
  return fmt::format("{}{}{:08x}\n", content, separator, crc.checksum());
}

void write_sealed(const std::filesystem::path& path, nlohmann::json content) {
  content["format"] = kNewestFormat;
  rocksdb::Env* const env = rocksdb::Env::Default();
  const std::string draft = path.string() + std::string(kDraftSuffix);
  check_write(rocksdb::WriteStringToFile(env, seal(content.dump(), '\n'), draft, true), path);
  check_write(env->RenameFile(draft, path), path);
  sync_directory(path.parent_path());
}

void sync_directory(const std::filesystem::path& path) {
  std::unique_ptr<rocksdb::Directory> directory;
  check_write(rocksdb::Env::Default()->NewDirectory(path, &directory), path);
  check_write(directory->Fsync(), path);
}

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
    if (text != seal(line, '\n')) throw_damaged(path, "the checksum does not match");
    parse(content);
  } catch (const nlohmann::json::exception&) {
    throw_damaged(path, "the content cannot be parsed");
  } catch (const std::logic_error&) {
    throw_damaged(path, "a field is invalid");
  } catch (const InputError&) {
    throw_damaged(path, "a shape is invalid");
  }
}

void put_tally(nlohmann::json& object, Tally tally) {
  object["p_positions"] = tally.count;
  object["digest"] = fmt::format("{:016x}", tally.digest);
}

Tally get_tally(const nlohmann::json& object) {
  return {object.at("p_positions"), std::stoull(object.at("digest").get<std::string>(), {}, 16)};
}

}  // namespace chomp::storage
