#include "chomp/storage/directory_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

#include "chomp/solver/error.hpp"

namespace chomp::storage {
namespace {

[[noreturn]] void fail(std::string_view action, const std::filesystem::path& directory) {
  const std::string cause = std::generic_category().message(errno);
  throw StoreError(fmt::format("cannot {} {}: {}", action, directory.string(), cause));
}

}  // namespace

DirectoryLock::DirectoryLock(std::filesystem::path directory)
    : directory_(std::move(directory)),
      descriptor_(open(directory_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail("open", directory_);
}

DirectoryLock::~DirectoryLock() {
  close(descriptor_);
}

bool DirectoryLock::try_lock(int mode) {
  if (flock(descriptor_, mode | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) fail("lock", directory_);
  return false;
}

bool DirectoryLock::try_lock_shared() {
  return try_lock(LOCK_SH);
}

void DirectoryLock::lock_for_writing() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (!try_lock(LOCK_EX)) {
    if (!try_lock_shared() || std::chrono::steady_clock::now() > deadline) {
      throw StoreError(fmt::format(
          "the store {} is locked by another solve: wait for it to end, or use another --db",
          directory_.string()));
    }
    try_lock(LOCK_UN);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace chomp::storage
