// The store's small files: one line of JSON, then a line with that line's CRC-32. They are replaced
// atomically, so a crash leaves the old one or the new one.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace chomp::storage {

/// The version that this release writes, and the newest that it reads.
inline constexpr int kFormatVersion = 1;

/// The end of the name of a file that is being written.
inline constexpr std::string_view kDraftSuffix = ".draft";

/// Adds the field "format". The caller must be the only writer of `path`.
void write_sealed(const std::filesystem::path& path, nlohmann::json content);

/// Passes the content to `parse`. Throws StoreError if the file is missing, altered or of a newer
/// format, or if `parse` finds a field missing.
void read_sealed(const std::filesystem::path& path,
                 const std::function<void(const nlohmann::json&)>& parse);

}  // namespace chomp::storage
