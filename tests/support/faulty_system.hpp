// Makes system calls fail, in the whole test program and the libraries that it loads.
#pragma once

#include <atomic>
#include <functional>

namespace chomp::test {

/// In force for as long as it lives. A countdown of n lets n calls succeed, and -1 lets all.
struct FaultySystem {
  FaultySystem();
  FaultySystem(const FaultySystem&) = delete;
  FaultySystem& operator=(const FaultySystem&) = delete;
  ~FaultySystem();

  /// Returns whether `work` came to its end, in a process that is killed after that many changes.
  /// Throws if it fails in any other way.
  bool survives(int changes, const std::function<void()>& work);

  /// Counts the calls that change a file or a directory. The process is killed at the next.
  std::atomic<int> changes_until_kill = -1;
  /// Counts the writes to files. All later ones fail with `write_error`.
  std::atomic<int> writes_until_error = -1;
  int write_error = 0;
  /// If not 0, every hard link fails with it.
  int link_error = 0;
  /// Counts the threads that are started. No later one starts.
  std::atomic<int> threads_left = -1;
  /// Whether to leave out the waits for the disk. Only a power cut could tell.
  bool skip_syncs = false;
};

}  // namespace chomp::test
