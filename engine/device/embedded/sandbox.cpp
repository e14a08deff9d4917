#include "device/embedded/sandbox.h"

#include <fmt/core.h>

#include <chrono>

#include "base/error.h"
#include "base/process.h"
#include "device/embedded/system_calls.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

// One of the app's threads runs at a time, and Android's native code frees as much as it takes.
constexpr auto malloc_settings =
    "glibc.malloc.arena_max=1:glibc.malloc.tcache_count=256:glibc.malloc.hugetlb=1:"
    "glibc.malloc.top_pad=16777216:glibc.malloc.trim_threshold=67108864:"
    "glibc.malloc.mmap_threshold=33554432";

class Arguments {
 public:
  void add(std::initializer_list<std::string> words) { words_.insert(words_.end(), words); }

  void add_scratch_folder(const std::string& path, std::size_t megabytes) {
    add({"--size", std::to_string(megabytes << 20), "--tmpfs", path});
  }

  // Most systems link /bin and /lib into /usr, and some have no /lib64.
  void add_system_path(const fs::path& path) {
    if (fs::is_symlink(path) && path.parent_path() == "/") {
      add({"--symlink", fs::read_symlink(path), path});
    } else {
      add({"--ro-bind-try", path, path});
    }
  }

  std::vector<std::string> followed_by(const std::vector<std::string>& program) && {
    words_.emplace_back("--");
    words_.insert(words_.end(), program.begin(), program.end());
    return std::move(words_);
  }

 private:
  std::vector<std::string> words_;
};

}  // namespace

Sandboxed sandboxed(Command program, const std::vector<Mount>& mounts, Network network) {
  Arguments arguments;
  arguments.add({"bwrap", "--unshare-all", "--die-with-parent", "--new-session"});
  arguments.add({"--cap-drop", "ALL", "--hostname", "localhost"});
  Descriptor filter = system_call_filter();
  arguments.add(
      {"--seccomp", std::to_string(Command::first_descriptor + program.descriptors.size())});
  program.descriptors.push_back(filter.get());
  arguments.add({"--clearenv", "--setenv", "LC_ALL", "C.UTF-8"});
  arguments.add({"--setenv", "GLIBC_TUNABLES", malloc_settings});
  for (const char* path :
       {"/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/ld.so.cache"}) {
    arguments.add_system_path(path);
  }
  // The JVM and malloc use huge pages only if they can read these settings.
  arguments.add_system_path("/sys/kernel/mm/transparent_hugepage");
  if (network == Network::of_host) {
    arguments.add({"--share-net"});
    for (const char* path : {"/etc/hosts", "/etc/nsswitch.conf", "/etc/resolv.conf"}) {
      arguments.add_system_path(path);
    }
  }
  arguments.add({"--proc", "/proc", "--dev", "/dev"});
  arguments.add_scratch_folder("/tmp", 512);
  arguments.add_scratch_folder("/data", 512);
  arguments.add_scratch_folder("/storage", 512);
  arguments.add_scratch_folder("/mnt", 16);
  arguments.add({"--dir", "/storage/emulated/0", "--symlink", "/storage/emulated/0", "/sdcard"});
  // Apps list these to count the cores, or to look for programs and fonts.
  for (const char* path :
       {"/sys/devices/system/cpu/cpu0", "/sys/devices/system/cpu/cpu1",
        "/sys/devices/system/cpu/cpu2", "/sys/devices/system/cpu/cpu3", "/system/app",
        "/system/bin", "/system/etc", "/system/fonts", "/system/lib64"}) {
    arguments.add({"--dir", path});
  }
  // After the scratch folders, since a runtime may lie under /tmp.
  for (const Mount& mount : mounts) {
    arguments.add({"--ro-bind", mount.source, mount.target});
  }
  // These two are memory as well, and have no bound.
  arguments.add({"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"});
  program.arguments = std::move(arguments).followed_by(program.arguments);
  return {std::move(program), std::move(filter)};
}

std::optional<std::string> sandbox_problem() {
  try {
    const ProcessResult trial =
        run_process(sandboxed({.arguments = {"/bin/true"}}, {}).command, std::chrono::seconds(30));
    if (trial.status == 0) return std::nullopt;
    if (trial.output.empty()) return fmt::format("bwrap ended with status {}", trial.status);
    return trial.output.substr(0, trial.output.find('\n'));
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace capuchin
