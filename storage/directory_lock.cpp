#include "storage/directory_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

#include "chomp/error.hpp"
#include "storage/errors.hpp"

namespace chomp::storage {
namespace {

[[noreturn]] void fail_to(std::string_view action, const std::filesystem::path& path) {
  throw_unusable(action, path, std::generic_category().message(errno));
}

}  // namespace

DirectoryLock::DirectoryLock(std::filesystem::path directory)
    : path_(std::move(directory)),
      directory_(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (directory_ < 0) fail_to("open", path_);
}

DirectoryLock::~DirectoryLock() {
  if (writing_ && created_) unlink((path_ / kLockFile).c_str());
  change_to(Mode::Unlocked);  // Closing would leave the lock with a child that was forked since.
  if (file_ >= 0) close(file_);
  close(directory_);
}

bool DirectoryLock::change_to(Mode mode) {
  constexpr int kOnDirectory[] = {LOCK_UN, LOCK_SH, LOCK_EX};
  constexpr short kOnFile[] = {F_UNLCK, F_RDLCK, F_WRLCK};
  struct flock whole_file {};
  whole_file.l_type = kOnFile[static_cast<int>(mode)];
  // A lock of the open file, unlike one of the process, also keeps out the other threads.
  return flock(directory_, kOnDirectory[static_cast<int>(mode)] | LOCK_NB) == 0 &&
         (file_ < 0 || fcntl(file_, F_OFD_SETLK, &whole_file) == 0);
}

bool DirectoryLock::try_lock_for_reading() {
  file_ = open((path_ / kLockFile).c_str(), O_RDONLY | O_CLOEXEC);
  if (change_to(Mode::Read)) return true;
  change_to(Mode::Unlocked);
  return false;
}

void DirectoryLock::open_or_create_file() {
  if (file_ >= 0) close(file_);
  created_ = !std::filesystem::exists(path_ / kLockFile);
  file_ = open((path_ / kLockFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0) fail_to("write", path_);
}

bool DirectoryLock::is_file_in_place() const {
  struct stat held {};
  struct stat named {};
  return fstat(file_, &held) == 0 && stat((path_ / kLockFile).c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

void DirectoryLock::lock(const std::filesystem::path& store, bool waits_for_writers) {
  open_or_create_file();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (!change_to(Mode::Write)) {
    if (errno != EWOULDBLOCK && errno != EACCES) fail_to("lock", path_);
    const bool will_end = waits_for_writers || change_to(Mode::Read);
    change_to(Mode::Unlocked);
    if (!will_end || std::chrono::steady_clock::now() > deadline) {
      throw StoreError(
          fmt::format("the store {} is locked by another solve, search, copy or drop: wait for it "
                      "to end, or use another --db",
                      store.string()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  // The writer before may just have removed the file.
  if (!is_file_in_place()) return lock(store, waits_for_writers);
  writing_ = true;
}

}  // namespace chomp::storage
