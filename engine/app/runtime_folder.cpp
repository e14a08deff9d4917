#include "app/runtime_folder.h"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "base/capacity.h"
#include "base/error.h"
#include "base/process.h"
#include "device/embedded/sandbox.h"

namespace capuchin {
namespace {

void check_host(const Host& host) {
  if (const std::string problem = platform_problem(); !problem.empty()) throw Error(problem);
  if (host.runtime.empty()) {
    throw Error("CAPUCHIN_RUNTIME is not set; start Capuchin with the script ./capuchin");
  }
  for (const char* name : {"java", "worker.args", "mounts", "platform.index", "redirects.txt"}) {
    if (!std::filesystem::exists(host.runtime / name)) {
      throw Error(fmt::format("{} is missing; `capuchin doctor` says how to mend the set-up",
                              (host.runtime / name).string()));
    }
  }
  if (const auto problem = host.sandbox ? sandbox_problem() : std::nullopt) {
    throw Error(fmt::format(
        "the sandbox cannot work here ({}); --no-sandbox runs the app without it, with access to "
        "your files and network",
        *problem));
  }
}

void add_level(const std::filesystem::path& runtime, int api_level) {
  constexpr std::chrono::hours timeout(2);
  // Maven and the script read their settings from the environment.
  Command command{.arguments = {std::filesystem::absolute(runtime / "add-level"),
                                std::filesystem::absolute(runtime), std::to_string(api_level)},
                  .folder = std::filesystem::current_path()};
  for (char** variable = environ; *variable != nullptr; ++variable)
    command.environment.emplace_back(*variable);
  Process script(command, [](std::string_view text) { std::cerr << text; });
  if (script.end(timeout) != 0)
    throw Error(fmt::format("API level {} could not be set up", api_level));
}

}  // namespace

void require_runnable(const Apk& apk, const Host& host, int api_level) {
  refuse_native_toolkit(apk.manifest, apk.toolkit);
  refuse_newer_android(apk.manifest, api_level);
  check_host(host);
}

Host host_at_level(Host host, int api_level, const Apk& apk) {
  if (api_level == host.api_level) return host;
  require_runnable(apk, host, api_level);
  const std::filesystem::path folder = host.runtime / fmt::format("api-{}", api_level);
  if (!std::filesystem::exists(folder / "ready")) add_level(host.runtime, api_level);
  host.runtime = folder;
  host.api_level = api_level;
  return host;
}

}  // namespace capuchin
