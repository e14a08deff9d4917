#include "base/capacity.h"

#include <gtest/gtest.h>

#include "base/file.h"

namespace capuchin {
namespace {

constexpr std::string_view meminfo = "MemTotal: 9000 kB\nMemAvailable:  4000 kB\n";

TEST(UsableMemory, IsUnknownWithoutProc) {
  EXPECT_EQ(usable_memory(TemporaryFolder().path()), std::nullopt);
}

TEST(UsableMemory, IsCappedByAnyGroupAbove) {
  const TemporaryFolder root;
  write_file(root.path() / "proc/meminfo", meminfo);
  write_file(root.path() / "proc/self/cgroup", "0::/jobs/mine\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  EXPECT_EQ(usable_memory(root.path()), 4000 * 1024);

  write_file(root.path() / "sys/fs/cgroup/jobs/memory.max", "5000\n");
  EXPECT_EQ(usable_memory(root.path()), 5000);
}

TEST(UsableMemory, KnowsTheFirstVersionOfControlGroups) {
  const TemporaryFolder root;
  write_file(root.path() / "proc/meminfo", meminfo);
  write_file(root.path() / "proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/1\n");
  write_file(root.path() / "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
  EXPECT_EQ(usable_memory(root.path()), 7000);
}

TEST(UsableCores, AreCappedByAQuota) {
  const TemporaryFolder root;
  const std::size_t all = usable_cores(root.path());
  write_file(root.path() / "proc/self/cgroup", "0::/jobs/mine\n3:cpu,cpuacct:/old\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  write_file(root.path() / "sys/fs/cgroup/cpu/old/cpu.cfs_period_us", "100000\n");
  write_file(root.path() / "sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(usable_cores(root.path()), all);

  write_file(root.path() / "sys/fs/cgroup/jobs/cpu.max", "30000 100000\n");
  EXPECT_EQ(usable_cores(root.path()), 1);

  write_file(root.path() / "sys/fs/cgroup/jobs/cpu.max", "max 100000\n");
  write_file(root.path() / "sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(usable_cores(root.path()), 1);
}

}  // namespace
}  // namespace capuchin
