#include "solver/machine/limits.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <oneapi/tbb/info.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/threads.hpp"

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
  // Above memory.high, a process is not killed but slowed to a crawl.
  limits.memory = std::min(
      {limits.memory, limit("memory.max"), limit("memory.high"), limit("memory.limit_in_bytes")});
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

/// The address space that workers will take without making it resident. RocksDB has one thread
/// more. glibc keeps the heaps of threads that have ended, and some of their stacks, for the next.
double reserved_for(int workers) {
  // Room to list every position of a segment, and two lists of up to half those of a wave.
  constexpr double kOffsetBytes =
      sizeof(std::uint32_t) * (cost::kLargestSegment + cost::kLargestWave);
  constexpr double kKeptStackBytes = 40 << 20U;
  pthread_attr_t defaults;
  std::size_t stack = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &stack);
  pthread_attr_destroy(&defaults);
  const auto stacks = [&](int threads) { return threads * static_cast<double>(stack); };
  const auto heaps = [](int threads) {
    return std::min(threads, most_thread_heaps.load()) * kHeapBytes;
  };
  const int earlier = std::min(Arena::most_helpers_so_far(), workers);
  const int kept = earlier == 0 ? 0 : earlier + 1;
  return workers * kOffsetBytes + stacks(workers + 1) + heaps(workers + 1) -
         std::min(stacks(kept), kKeptStackBytes) - heaps(kept);
}

const ContainerLimits& container() {
  static const ContainerLimits limits = ContainerLimits::read();
  return limits;
}

fs::path nearest_existing(const fs::path& path) {
  fs::path existing = fs::absolute(path);
  while (!fs::exists(existing)) existing = existing.parent_path();
  return existing;
}

double machine_memory() {
  return std::min(container().memory, static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                                          static_cast<double>(sysconf(_SC_PAGESIZE)));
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

Resources with_defaults(Resources resources, int processes) {
  if (resources.threads == 0) {
    // oneTBB knows the affinity mask, but not the CPU quota.
    const double cores = tbb::info::default_concurrency();
    resources.threads = static_cast<int>(std::min(cores, std::ceil(container().cpus)));
  }
  // The threads must leave half of the address space, and enough for the smallest solve.
  const double addresses = free_address_space();
  const double for_threads = std::min(addresses / 2, addresses - 2 * cost::kProgramBytes);
  while (resources.threads > 1 && reserved_for(resources.threads) > for_threads)
    --resources.threads;
  const double own = addresses - reserved_for(resources.threads);
  // By default a quarter is left for the page cache and for other programs.
  const double memory =
      resources.memory == 0
          ? 0.75 * std::min(machine_memory() / processes, own)
          : std::min({static_cast<double>(resources.memory), machine_memory(), own});
  resources.memory = static_cast<std::uint64_t>(std::max(1.0, memory));
  return resources;
}

std::uint64_t free_disk(const fs::path& path) {
  return fs::space(nearest_existing(path)).available;
}

std::string disk_identity(const fs::path& path) {
  // The types of NFS, Lustre, GPFS, BeeGFS, Ceph, PanFS and two versions of SMB.
  constexpr std::uint32_t kNetworkTypes[] = {0x6969,     0x0bd00bd0, 0x47504653, 0x19830326,
                                             0x00c36400, 0xaad7aaea, 0xff534d42, 0xfe534d42};
  const fs::path existing = nearest_existing(path);
  struct statfs system {};
  statfs(existing.c_str(), &system);
  if (std::ranges::count(kNetworkTypes, static_cast<std::uint32_t>(system.f_type)) > 0) {
    return fmt::format("{} of {} blocks", system.f_type, system.f_blocks);
  }
  struct stat file {};
  stat(existing.c_str(), &file);
  std::string machine;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> machine;
  return fmt::format("{} on {}", file.st_dev, machine);
}

bool address_space_is_limited() {
  return std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)) < kUnlimited;
}

std::string_view how_to_allow_more_memory() {
  return address_space_is_limited() ? "raise --memory, and the limit of ulimit -v or -d"
                                    : "raise --memory";
}

void require_memory(double bytes, const Resources& resources, std::string_view purpose) {
  const auto memory = static_cast<double>(resources.memory);
  if (bytes <= memory) return;
  throw LimitError(fmt::format("for {}, {} of memory is needed, but the limit is {}: {}", purpose,
                               std::isfinite(bytes) ? format_bytes(bytes) : "far more",
                               format_bytes(memory), how_to_allow_more_memory()));
}

void return_freed_memory() {
  malloc_trim(0);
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
