// Advisory locks on a directory itself. They create no file, work on a read-only directory and end
// with the process, however it dies.
#pragma once

#include <filesystem>

namespace chomp::storage {

class DirectoryLock {
 public:
  /// Holds no lock yet. Throws StoreError if `directory` cannot be opened.
  explicit DirectoryLock(std::filesystem::path directory);
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock();

  /// Keeps writers out. Returns false if there is one already.
  bool try_lock_shared();
  /// Waits for readers, who hold the lock only briefly. Throws StoreError if there is a writer.
  void lock_for_writing();

 private:
  bool try_lock(int mode);

  std::filesystem::path directory_;
  int descriptor_;
};

}  // namespace chomp::storage
