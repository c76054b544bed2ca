#include "solver/machine/limits.hpp"

#include <fstream>

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

void put(const std::filesystem::path& path, const char* text) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path) << text;
}

}  // namespace

TEST_CASE("the tightest limit of a v2 group and its parents counts") {
  const TempDir root;
  put(root.path() / "proc/self/cgroup", "0::/job/step\n");
  put(root.path() / "sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  put(root.path() / "sys/fs/cgroup/job/memory.max", "max\n");
  put(root.path() / "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  put(root.path() / "sys/fs/cgroup/job/step/memory.max", "4096\n");
  CHECK(ContainerLimits::read(root.path()).cpus == 2.5);
  CHECK(ContainerLimits::read(root.path()).memory == 4096);
  put(root.path() / "sys/fs/cgroup/job/memory.high", "1024\n");
  CHECK(ContainerLimits::read(root.path()).memory == 1024);
}

TEST_CASE("v1 groups are read too") {
  const TempDir root;
  put(root.path() / "proc/self/cgroup", "4:memory:/box\n2:cpu,cpuacct:/box\n");
  put(root.path() / "sys/fs/cgroup/memory/memory.limit_in_bytes", "8192\n");
  put(root.path() / "sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_quota_us", "300000\n");
  put(root.path() / "sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_period_us", "100000\n");
  CHECK(ContainerLimits::read(root.path()).cpus == 3);
  CHECK(ContainerLimits::read(root.path()).memory == 8192);
}
