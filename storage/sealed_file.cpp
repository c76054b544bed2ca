#include "storage/sealed_file.hpp"

#include <fmt/format.h>
#include <rocksdb/env.h>

#include <boost/crc.hpp>
#include <memory>
#include <nlohmann/json.hpp>

#include "chomp/error.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"

namespace chomp::storage {
namespace {

std::string seal(std::string_view line) {
  boost::crc_32_type crc;
  crc.process_bytes(line.data(), line.size());
  return fmt::format("{}\n{:08x}\n", line, crc.checksum());
}

}  // namespace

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

}  // namespace chomp::storage
