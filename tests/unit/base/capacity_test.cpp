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

}  // namespace
}  // namespace capuchin
