#include "chomp/analysis/machine.hpp"

#include <omp.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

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
  const auto allowed = static_cast<std::uint64_t>(std::min(physical, limits.memory));
  // By default a quarter is left for the page cache and for other programs.
  resources.memory = resources.memory == 0 ? allowed / 4 * 3 : std::min(resources.memory, allowed);
  return resources;
}

std::uint64_t free_disk(const fs::path& path) {
  fs::path existing = fs::absolute(path);
  while (!fs::exists(existing)) existing = existing.parent_path();
  return fs::space(existing).available;
}

bool end_thread_pools() {
  tbb::task_scheduler_handle scheduler{tbb::attach{}};
  const bool ended = tbb::finalize(scheduler, std::nothrow);
  return omp_pause_resource_all(omp_pause_soft) == 0 && ended;
}

void unpin_main_thread() {
#ifdef __linux__
  if (omp_get_proc_bind() == omp_proc_bind_false) return;
  cpu_set_t all;
  CPU_ZERO(&all);
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> cpus(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, cpus.data());
    for (const int cpu : cpus) CPU_SET(cpu, &all);
  }
  sched_setaffinity(0, sizeof all, &all);
#endif
}

}  // namespace chomp
