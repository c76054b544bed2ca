// What the machine, or the container, allows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "chomp/monitor.hpp"

namespace chomp {

/// The limits of the process's control groups, v1 or v2. Each is infinite if none is set.
struct ContainerLimits {
  double cpus;
  double memory;

  /// `root` is where proc/ and sys/ are found.
  static ContainerLimits read(const std::filesystem::path& root = "/");
};

/// Fills in the threads and the memory that `resources` leaves open, and lowers either if the
/// machine, the container or the limit on the address space cannot give it.
/// The default memory is a share, if that many `processes` divide the machine.
Resources with_defaults(Resources resources, int processes = 1);

/// The bytes free where `path` is, or would be created.
std::uint64_t free_disk(const std::filesystem::path& path);

/// The same text on all machines for one network file system, and else a text for each disk.
std::string disk_identity(const std::filesystem::path& path);

/// Whether `ulimit -v` or `ulimit -d` is set, as batch systems do.
bool address_space_is_limited();

/// Advice for a message, such as "raise --memory".
std::string_view how_to_allow_more_memory();

/// Throws LimitError unless the memory holds that many bytes. `purpose` is like "the table of 3x5".
void require_memory(double bytes, const Resources& resources, std::string_view purpose);

/// Gives freed memory back to the system. Otherwise malloc keeps it for more small blocks, and the
/// large blocks of the next job come on top of it.
void return_freed_memory();

/// Allows as many open files as the system permits, which a store of many shards needs, and keeps
/// malloc from reserving more than an eighth of a limited address space. It changes the whole
/// process, so it is for a program's main() and never for the library.
void fit_process_to_limits();

}  // namespace chomp
