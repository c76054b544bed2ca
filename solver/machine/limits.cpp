#include "solver/machine/limits.hpp"

#include <malloc.h>
#include <oneapi/tbb/info.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>

namespace chomp {
namespace {

namespace fs = std::filesystem;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// The positive number in a control file. "max", -1 and no file all mean no limit.
double read_limit(const fs::path& path) {
  double value = 0;
  return std::ifstream(path) >> value && value > 0 ? value : kUnlimited;
}

void apply_group(const fs::path& group, ContainerLimits& limits) {
  const auto limit = [&](const char* name) { return read_limit(group / name); };
  limits.memory = std::min({limits.memory, limit("memory.max"), limit("memory.limit_in_bytes")});
  double quota = 0;
  double period = 0;
  if (std::ifstream(group / "cpu.max") >> quota >> period ||
      (std::ifstream(group / "cpu.cfs_quota_us") >> quota &&
       std::ifstream(group / "cpu.cfs_period_us") >> period)) {
    if (quota > 0 && period > 0) limits.cpus = std::min(limits.cpus, quota / period);
  }
}

double soft_limit(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? kUnlimited : static_cast<double>(limit.rlim_cur);
}

/// What `ulimit -v` and `ulimit -d` leave of the address space, beside what is mapped already.
double free_address_space() {
  if (!address_space_is_limited()) return kUnlimited;
  double pages[6] = {};  // All of them first, and those of data last.
  std::ifstream figures("/proc/self/statm");
  for (double& count : pages) figures >> count;
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  return std::min(soft_limit(RLIMIT_AS) - pages[0] * page,
                  soft_limit(RLIMIT_DATA) - pages[5] * page);
}

/// glibc reserves a heap of this size for each thread that allocates.
constexpr double kHeapBytes = 64 << 20U;
std::atomic<int> most_thread_heaps = kMaxThreads;

/// The address space that workers take without making it resident, RocksDB's one thread included.
double reserved_for(int workers) {
  constexpr double kOffsetBytes = 16 << 20U;  // Room to list every position of a segment.
  pthread_attr_t defaults;
  std::size_t stack = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &stack);
  pthread_attr_destroy(&defaults);
  return workers * kOffsetBytes + (workers + 1) * static_cast<double>(stack) +
         std::min(workers + 1, most_thread_heaps.load()) * kHeapBytes;
}

}  // namespace

ContainerLimits ContainerLimits::read(const fs::path& root) {
  ContainerLimits limits{kUnlimited, kUnlimited};
  std::ifstream groups(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(groups, id, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    apply_group(group, limits);
    for (const fs::path& name : fs::path(path).relative_path()) apply_group(group /= name, limits);
  }
  return limits;
}

Resources with_defaults(Resources resources) {
  static const ContainerLimits limits = ContainerLimits::read();
  if (resources.threads == 0) {
    // oneTBB knows the affinity mask, but not the CPU quota.
    const double cores = tbb::info::default_concurrency();
    resources.threads = static_cast<int>(std::min(cores, std::ceil(limits.cpus)));
  }
  const double physical =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  const double addresses = free_address_space();
  while (resources.threads > 1 && reserved_for(resources.threads) > addresses / 2) {
    --resources.threads;
  }
  const auto allowed = static_cast<std::uint64_t>(std::max(
      4.0, std::min({physical, limits.memory, addresses - reserved_for(resources.threads)})));
  // By default a quarter is left for the page cache and for other programs.
  resources.memory = resources.memory == 0 ? allowed / 4 * 3 : std::min(resources.memory, allowed);
  return resources;
}

std::uint64_t free_disk(const fs::path& path) {
  fs::path existing = fs::absolute(path);
  while (!fs::exists(existing)) existing = existing.parent_path();
  return fs::space(existing).available;
}

bool address_space_is_limited() {
  return std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)) < kUnlimited;
}

std::string_view how_to_allow_more_memory() {
  return address_space_is_limited() ? "raise --memory, and the limit of ulimit -v or -d"
                                    : "raise --memory";
}

void fit_process_to_limits() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  if (const double heaps = free_address_space() / 8 / kHeapBytes; heaps < most_thread_heaps) {
    most_thread_heaps = std::max(0, static_cast<int>(heaps));
    mallopt(M_ARENA_MAX, 1 + most_thread_heaps);
  }
}

}  // namespace chomp
