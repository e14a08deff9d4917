#include "base/memory.h"

#include <algorithm>
#include <fstream>
#include <string>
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

// Of this process's groups and all above them, in both versions of control groups.
std::vector<fs::path> limit_files(const fs::path& root) {
  std::vector<fs::path> files;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const fs::path top = root / (unified ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    const char* name = unified ? "memory.max" : "memory.limit_in_bytes";
    fs::path group = line.substr(line.find(":/") + 2);
    for (; group.has_relative_path(); group = group.parent_path()) {
      files.push_back(top / group / name);
    }
    files.push_back(top / name);
  }
  return files;
}

}  // namespace

std::optional<std::uint64_t> usable_memory(const fs::path& root) {
  std::optional<std::uint64_t> usable = machine_available(root);
  for (const fs::path& file : limit_files(root)) {
    std::uint64_t limit = 0;  // a group without one says "max"
    if (std::ifstream(file) >> limit) usable = std::min(limit, usable.value_or(limit));
  }
  return usable;
}

}  // namespace capuchin
