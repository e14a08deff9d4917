#include "cli/commands/doctor.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <ostream>

#include "base/capacity.h"
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "device/embedded/sandbox.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t gigabyte = 1'000'000'000;
constexpr std::uint64_t disk_needed = gigabyte / 2;
constexpr std::uint64_t memory_needed = 2 * gigabyte;
constexpr std::string_view java_version = "25";
constexpr std::chrono::seconds java_timeout{60};

struct Diagnosis {
  std::string finding;
  std::string remedy;  // empty when all is well
};

std::string gigabytes(std::uint64_t bytes) {
  return fmt::format("{:.1f} GB", static_cast<double>(bytes) / gigabyte);
}

bool is_readable(const fs::path& path) { return ::access(path.c_str(), R_OK) == 0; }

std::string rebuild(const fs::path& runtime) {
  return fmt::format("Remove {}, then run capuchin setup to build it again.", runtime.string());
}

Diagnosis check_processor() {
  const std::string problem = platform_problem();
  if (problem.empty()) return {"Android's native code is built for this processor"};
  return {problem, "Robolectric has none for Linux on Arm."};
}

Diagnosis check_runtime(const fs::path& runtime) {
  if (runtime.empty()) {
    return {"CAPUCHIN_RUNTIME is not set",
            "Start the program with ./capuchin, which builds the runtime folder and sets it."};
  }
  if (!is_readable(runtime)) {
    return {fmt::format("there is no runtime folder {}", runtime.string()),
            "Run capuchin setup to build it."};
  }
  for (const char* name : {"java", "worker.args", "mounts", "platform.index", "redirects.txt"}) {
    if (!is_readable(runtime / name)) {
      return {fmt::format("the runtime folder lacks {}", name), rebuild(runtime)};
    }
  }
  std::ifstream mounts(runtime / "mounts");
  for (std::string path; std::getline(mounts, path);) {
    if (!path.empty() && !is_readable(path)) {
      return {fmt::format("the runtime needs {}, which is gone", path), rebuild(runtime)};
    }
  }
  return {fmt::format("runtime in {}", runtime.string())};
}

// From a line such as: openjdk version "25.0.1" 2025-10-21
std::string_view major_version(std::string_view banner) {
  constexpr std::string_view mark = "version \"";
  const std::size_t start = banner.find(mark);
  if (start == std::string_view::npos) return {};
  banner.remove_prefix(start + mark.size());
  return banner.substr(0, banner.find_first_not_of("0123456789"));
}

Diagnosis check_java(const fs::path& runtime) {
  const std::string remedy =
      fmt::format("Set CAPUCHIN_JDK to the home of a JDK {}, or unset it to have one installed. {}",
                  java_version, rebuild(runtime));
  ProcessResult java;
  try {
    java = run_process({.arguments = {fs::absolute(runtime / "java"), "-version"}}, java_timeout);
  } catch (const Error& error) {
    return {fmt::format("the runtime's Java does not start: {}", error.what()), remedy};
  }
  const std::string first_line = java.output.substr(0, java.output.find('\n'));
  if (java.status != 0) {
    return {fmt::format("the runtime's Java fails with status {}: {}", java.status, first_line),
            remedy};
  }
  if (major_version(java.output) != java_version) {
    return {fmt::format("the runtime's Java is not {}: {}", java_version, first_line), remedy};
  }
  return {fmt::format("the runtime's Java {} starts", java_version)};
}

Diagnosis check_sandbox() {
  const std::optional<std::string> problem = sandbox_problem();
  if (!problem) return {"the sandbox works"};
  return {fmt::format("the sandbox does not work: {}", *problem),
          "Install bubblewrap, and allow it user namespaces (in a container, its seccomp and "
          "AppArmor profiles must). Or pass --no-sandbox, for an app that you trust with your "
          "files and network."};
}

// The folder is made on first use, so what counts is the nearest part of its path that exists.
Diagnosis check_folder(std::string_view role, const fs::path& folder, std::string_view variable) {
  std::error_code error;
  fs::path existing = fs::absolute(folder, error);
  while (!fs::exists(existing, error) && existing.has_relative_path()) {
    existing = existing.parent_path();
  }
  const std::string name = fmt::format("the {} folder {}", role, folder.string());
  const std::string elsewhere = fmt::format("set {} to another folder.", variable);
  if (!fs::is_directory(existing, error)) {
    return {fmt::format("{} cannot be made: {} is not a folder", name, existing.string()),
            "Move that file away, or " + elsewhere};
  }
  if (::access(existing.c_str(), W_OK | X_OK) != 0) {
    return {fmt::format("{} is not writable: {}", name, last_system_error()),
            fmt::format("Get write access to {}, or {}", existing.string(), elsewhere)};
  }
  const std::uint64_t room = fs::space(existing, error).available;
  if (error) return {fmt::format("{} is writable; its free space is unknown", name)};
  if (room < disk_needed) {
    return {fmt::format("{} has only {} free", name, gigabytes(room)),
            fmt::format("Make room for {}, or {}", gigabytes(disk_needed), elsewhere)};
  }
  return {fmt::format("{} is writable, with {} free", name, gigabytes(room))};
}

fs::path temporary_folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

Diagnosis check_memory() {
  const std::optional<std::uint64_t> memory = usable_memory();
  if (!memory) return {"the amount of memory is unknown"};
  if (*memory >= memory_needed) return {fmt::format("{} of memory is usable", gigabytes(*memory))};
  return {fmt::format("only {} of memory is usable", gigabytes(*memory)),
          fmt::format("Close other programs, or raise the container's limit, to have {}.",
                      gigabytes(memory_needed))};
}

}  // namespace

bool doctor(const fs::path& runtime, const fs::path& cache, std::ostream& out) {
  std::vector<Diagnosis> diagnoses{check_processor(), check_runtime(runtime)};
  if (diagnoses.back().remedy.empty()) diagnoses.push_back(check_java(runtime));
  diagnoses.push_back(check_sandbox());
  diagnoses.push_back(check_folder("cache", cache, "CAPUCHIN_CACHE"));
  diagnoses.push_back(check_folder("temporary", temporary_folder(), "TMPDIR"));
  diagnoses.push_back(check_memory());

  for (const auto& [finding, remedy] : diagnoses) {
    out << (remedy.empty() ? "ok       " : "PROBLEM  ") << printable(finding) << '\n';
    if (!remedy.empty()) out << "         " << printable(remedy) << '\n';
  }
  return std::ranges::all_of(diagnoses, [](const Diagnosis& each) { return each.remedy.empty(); });
}

}  // namespace capuchin
