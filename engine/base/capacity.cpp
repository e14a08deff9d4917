#include "base/capacity.h"

#include <sched.h>
#include <sys/utsname.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace capuchin {
namespace {

namespace fs = std::filesystem;

std::optional<std::uint64_t> machine_available(const fs::path& root) {
  std::ifstream meminfo(root / "proc/meminfo");
  for (std::string word; meminfo >> word;) {
    std::uint64_t kibibytes = 0;
    if (word == "MemAvailable:" && meminfo >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

// This process's groups and all above them, in both versions of control groups.
std::vector<fs::path> group_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t path = line.find(":/");
    const std::string controllers = line.substr(0, path) + ",";
    const bool unified = line.starts_with("0::");
    if (!unified && controllers.find(controller + ",") == std::string::npos) continue;
    const fs::path top = root / "sys/fs/cgroup" / (unified ? "" : controller);
    for (fs::path group = line.substr(path + 2); group.has_relative_path();
         group = group.parent_path()) {
      folders.push_back(top / group);
    }
    folders.push_back(top);
  }
  return folders;
}

// A group without a quota says "max" or -1.
std::optional<std::size_t> core_quota(const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return (quota + period / 2) / period;
}

}  // namespace

std::optional<std::uint64_t> usable_memory(const fs::path& root) {
  std::optional<std::uint64_t> usable = machine_available(root);
  for (const fs::path& group : group_folders(root, "memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      std::uint64_t limit = 0;  // a group without one says "max"
      if (std::ifstream(group / name) >> limit) usable = std::min(limit, usable.value_or(limit));
    }
  }
  return usable;
}

std::size_t usable_cores(const fs::path& root) {
  std::size_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed{};
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  for (const fs::path& group : group_folders(root, "cpu")) {
    cores = std::min(cores, core_quota(group).value_or(cores));
  }
  return std::max<std::size_t>(cores, 1);
}

std::string platform_problem(std::string_view system, std::string_view machine) {
  if (machine == "x86_64" || (system == "Darwin" && machine == "arm64")) return {};
  return "Android's native code is not built for " + std::string(system) + " on " +
         std::string(machine) + "; use an x86_64 machine";
}

std::string platform_problem() {
  utsname own{};
  ::uname(&own);
  return platform_problem(own.sysname, own.machine);
}

}  // namespace capuchin
