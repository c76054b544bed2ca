// The store's own small files. Each holds JSON with its CRC-32: see docs/store.md.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "solver/table/digest.hpp"

namespace chomp::storage {

/// The format that is written. All earlier ones are read too.
inline constexpr int kNewestFormat = 3;

/// The end of the name of a file that is being written.
inline constexpr std::string_view kDraftSuffix = ".draft";

/// `content`, the separator, its checksum and a newline.
std::string seal(std::string_view content, char separator);

/// Replaces the file atomically, and adds the field "format". The caller must be its only writer.
void write_sealed(const std::filesystem::path& path, nlohmann::json content);
/// Passes the content to `parse`. Throws StoreError if the file is missing, altered or of a newer
/// format, or if `parse` finds a field missing.
void read_sealed(const std::filesystem::path& path,
                 const std::function<void(const nlohmann::json&)>& parse);

/// Makes the names in a directory durable.
void sync_directory(const std::filesystem::path& path);

void put_tally(nlohmann::json& object, Tally tally);
Tally get_tally(const nlohmann::json& object);

}  // namespace chomp::storage
