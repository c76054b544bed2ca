// What the machine, or the container, allows.
#pragma once

#include <cstdint>
#include <filesystem>

#include "chomp/solver/monitor.hpp"

namespace chomp {

/// The limits of the process's control groups, v1 or v2. Each is infinite if none is set.
struct ContainerLimits {
  double cpus;
  double memory;

  /// `root` is where proc/ and sys/ are found.
  static ContainerLimits read(const std::filesystem::path& root = "/");
};

/// Fills in the threads and the memory that `resources` leaves open, and lowers a memory bound
/// that the machine cannot give.
Resources with_defaults(Resources resources);

/// The bytes free where `path` is, or would be created.
std::uint64_t free_disk(const std::filesystem::path& path);

/// With OMP_PROC_BIND set, the OpenMP runtime pins the main thread to one core before main(), and
/// every other thread would inherit that. Call this first to undo it.
void unpin_main_thread();

/// Ends the threads of oneTBB and OpenMP, which the child of a fork() would wait for in vain. They
/// start again when needed. Returns false if some are at work.
bool end_thread_pools();

}  // namespace chomp
