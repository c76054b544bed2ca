#include "storage/errors.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace chomp::storage {

DiskFull::DiskFull(const std::filesystem::path& path)
    : StoreError(
          fmt::format("the disk is full at {}, or your quota there is used up: free some space and "
                      "run the same command to resume",
                      path.string())) {}

void throw_damaged(const std::filesystem::path& path, std::string_view cause) {
  throw StoreError(fmt::format(
      "the store is damaged at {}: {}; restore it from a copy, or solve into another --db",
      path.string(), cause));
}

void throw_unusable(std::string_view action, const std::filesystem::path& path,
                    std::string_view cause) {
  // RocksDB keeps the text of an error, but not its number.
  const auto is = [cause](int number) {
    return cause.find(std::generic_category().message(number)) != std::string_view::npos;
  };
  if (is(ENOSPC) || is(EDQUOT)) throw DiskFull(path);
  throw StoreError(fmt::format("cannot {} {}: {}{}", action, path.string(), cause,
                               is(EMFILE) ? "; raise the limit of ulimit -n" : ""));
}

void make_directory(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw_unusable("create", path, error.message());
}

}  // namespace chomp::storage
