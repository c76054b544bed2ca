// The errors of a store, each worded in one place.
#pragma once

#include <filesystem>
#include <string_view>

#include "chomp/error.hpp"

namespace chomp::storage {

/// A full disk and a full quota get the same message.
class DiskFull : public StoreError {
 public:
  explicit DiskFull(const std::filesystem::path& path);
};

// Each throws StoreError. Only the first says that something is wrong with the store itself.

[[noreturn]] void throw_damaged(const std::filesystem::path& path, std::string_view cause);
/// `cause` has the system's words for it.
[[noreturn]] void throw_unusable(std::string_view action, const std::filesystem::path& path,
                                 std::string_view cause);

/// With the directories above it, unless it is there.
void make_directory(const std::filesystem::path& path);

}  // namespace chomp::storage
