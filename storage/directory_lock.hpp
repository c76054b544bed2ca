// Advisory locks on a directory. They end with the process, however it dies.
//
// Each is two locks. flock() on the directory works where nothing can be written, but on a network
// file system other machines do not see it. They do see fcntl() on the empty file LOCK. A writer
// that has to create that file removes it again.
#pragma once

#include <filesystem>
#include <string_view>

namespace chomp::storage {

/// RocksDB has the same name for its own lock, so the two keep each other out.
inline constexpr std::string_view kLockFile = "LOCK";

class DirectoryLock {
 public:
  /// Holds no lock yet. Throws StoreError if `directory` cannot be opened.
  explicit DirectoryLock(std::filesystem::path directory);
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock();

  // Call one of these, once.

  /// Keeps writers out. Returns false if there may be one already.
  bool try_lock_for_reading();
  /// Waits for readers, who hold the lock only briefly. Throws StoreError if there is a writer.
  void lock_for_writing(const std::filesystem::path& store) { lock(store, false); }
  /// For a directory whose writers hold the lock only briefly too. It waits for them as well.
  void lock_briefly() { lock(path_, true); }

  /// Leaves the file in place, so that readers on other machines can lock it too.
  void keep_file() { created_ = false; }

 private:
  enum class Mode { Unlocked, Read, Write };

  void lock(const std::filesystem::path& store, bool waits_for_writers);
  /// Returns false, with errno set, if either lock cannot be had.
  bool change_to(Mode mode);
  void open_or_create_file();
  [[nodiscard]] bool is_file_in_place() const;

  std::filesystem::path path_;
  int directory_;
  int file_ = -1;
  bool created_ = false;
  bool writing_ = false;
};

}  // namespace chomp::storage
