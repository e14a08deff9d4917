#include <algorithm>

#include "base/text.h"
#include "serve/command.h"

namespace capuchin::serve {
namespace {

void getprop(Call& call) {
  const int level = call.phone.hardware().api_level;
  const std::map<std::string, std::string> properties{
      {"ro.build.version.release", std::to_string(android_version(level))},
      {"ro.build.version.sdk", std::to_string(level)},
      {"ro.product.device", "capuchin"},
      {"ro.product.locale", call.phone.hardware().locale},
      {"ro.product.model", "Capuchin"},
      {"ro.product.name", "capuchin"},
      {"sys.boot_completed", "1"}};
  if (call.has_more()) {
    const auto found = properties.find(call.next(""));
    call.print("{}", found == properties.end() ? "" : found->second);
    return;
  }
  for (const auto& [name, value] : properties) call.print("[{}]: [{}]", name, value);
}

void settings(Call& call) {
  const std::string verb = call.next("the command");
  const std::string table = call.next("the namespace");
  const std::string key = table + "/" + call.next("the key");
  if (verb == "get") {
    call.print("{}", call.phone.setting(key).value_or("null"));
  } else if (verb == "put" || verb == "delete") {
    call.phone.change_setting(key,
                              verb == "put" ? std::optional(call.next("the value")) : std::nullopt);
  } else {
    throw Error("Unknown command: " + verb);
  }
}

void dump_package(Call& call) {
  if (call.phone.packages().empty()) return;
  const Manifest manifest = call.phone.manifest();
  if (call.has_more() && !call.flag(manifest.package)) return;
  call.print(
      "Packages:\n  Package [{}] (0):\n    versionCode={} minSdk={} targetSdk={}\n    "
      "versionName={}",
      manifest.package, manifest.version_code, manifest.min_sdk, manifest.target_sdk,
      manifest.version_name);
}

// The lines that tools look for.
void dumpsys(Call& call) {
  const std::string service = call.next("the service");
  const auto front = [&] { return call.phone.use(Event::wait(0)); };
  if (service == "activity") {
    call.print(
        "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)\n    "
        "topResumedActivity=ActivityRecord{{0 u0 {0} t1}}\n"
        "  ResumedActivity: ActivityRecord{{0 u0 {0} t1}}\n    mKeyguardShowing=false",
        front().activity);
  } else if (service == "window") {
    call.print("WINDOW MANAGER WINDOWS (dumpsys window windows)\n  mCurrentFocus=Window{{0 u0 {}}}",
               front().activity);
  } else if (service == "display") {
    const Screen screen = front();
    call.print(
        "DISPLAY MANAGER (dumpsys display)\n  mViewports=[DisplayViewport{{valid=true, "
        "orientation={}, deviceWidth={}, deviceHeight={}}}]",
        screen.width > screen.height ? 1 : 0, screen.width, screen.height);
  } else if (service == "package") {
    dump_package(call);
  } else if (service == "input_method") {
    call.print("  mInputShown=false");
  } else if (service == "power") {
    call.print("  mWakefulness=Awake");
  } else {
    throw Error("Can't find service: " + service);
  }
}

class LogFilter {
 public:
  explicit LogFilter(Call& call) {
    while (const std::optional<std::string> buffer = call.option("-b")) buffers_ += *buffer + ",";
    if (buffers_.empty()) buffers_ = "main,system,crash";
    if (call.flag("-s")) levels_["*"] = 'S';
    for (const std::string& word : call.rest()) {
      const std::size_t colon = std::min(word.rfind(':'), word.size());
      if (word.starts_with("--pid=")) {
        pid_ = word.substr(word.find('=') + 1);
      } else if (word.starts_with('-')) {
        throw Error("Unknown option: " + word);
      } else {
        levels_[word.substr(0, colon)] = colon + 1 < word.size() ? word[colon + 1] : 'V';
      }
    }
  }

  bool admits(const LogLine& line) const {
    constexpr std::string_view order = "VDIWEFAS";
    const char least = levels_.at(levels_.contains(line.tag) ? line.tag : "*");
    return order.find(line.level) >= order.find(least) &&
           (pid_.empty() || pid_ == std::to_string(line.pid)) &&
           (buffers_.find(line.buffer) != std::string::npos || buffers_ == "all,");
  }

 private:
  std::string buffers_;
  std::string pid_;
  std::map<std::string, char> levels_{{"*", 'V'}};
};

std::string formatted(const LogLine& line, std::string_view format) {
  if (format == "tag") return fmt::format("{}/{:8}: ", line.level, line.tag);
  if (format == "brief") return fmt::format("{}/{:8}({:5}): ", line.level, line.tag, line.pid);
  return fmt::format("{} {:5} {:5} {} {:8}: ", line.time, line.pid, line.pid, line.level, line.tag);
}

void logcat(Call& call) {
  constexpr int pause_millis = 200;
  if (call.flag("-c") || call.flag("--clear")) {
    call.phone.clear_log();
    return;
  }
  const bool follows = !call.flag("-d");
  const std::string format = call.option("-v").value_or("threadtime");
  const LogFilter filter(call);
  for (std::size_t seen = 0;;) {
    std::string text;
    for (const LogLine& line : call.phone.log_since(seen)) {
      seen = line.number;
      if (filter.admits(line)) text += formatted(line, format) + line.text + "\n";
    }
    call.streams.out(text);
    if (!follows || !call.streams.stays(pause_millis)) return;
  }
}

}  // namespace

Commands status_commands() {
  return {{"dumpsys", dumpsys}, {"getprop", getprop}, {"logcat", logcat}, {"settings", settings}};
}

}  // namespace capuchin::serve
