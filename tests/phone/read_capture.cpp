// read_capture KIND FILE: prints what the parsers make of a real phone's output, for a person to
// compare with it. KIND is activities, screen, log, exception, signal or install.

#include <fmt/core.h>

#include "base/file.h"
#include "device/adb/deaths.h"
#include "device/adb/drivers/dumps.h"
#include "device/adb/install_advice.h"
#include "device/adb/phone_screen.h"
#include "screen/screen_state.h"

namespace capuchin {
namespace {

void print(const Crash& crash) {
  for (const Thrown& thrown : crash.chain) {
    const StackFrame top = thrown.frames.empty() ? StackFrame() : thrown.frames.front();
    fmt::print("{} | {:.60} | {} frames | {} {} {} {}\n", thrown.class_name, thrown.message,
               thrown.frames.size(), top.class_name, top.method, top.file, top.line);
  }
}

void print_screen(const std::string& xml) {
  Screen raw = screen_in(xml, {1, 1}, "");
  raw.activity = "app/.Main";
  raw.width = raw.windows.at(0).nodes.at(0).bounds.right;
  raw.height = raw.windows.at(0).nodes.at(0).bounds.bottom;
  const Screen screen = tidied(raw, "app", "");
  fmt::print("{} nodes, {} actions\n", screen.windows.at(0).nodes.size(),
             state_of(screen).actions.size());
}

void read(std::string_view kind, const std::string& text) {
  if (kind == "activities") {
    fmt::print("{}{}\n", resumed_activity_in(text), is_locked_in(text) ? " locked" : "");
  } else if (kind == "screen") {
    print_screen(text);
  } else if (kind == "log") {
    for (const LoggedDeath& each : deaths_in(text)) {
      fmt::print("{} {} {}\n", each.stamp, each.process, each.thread);
      print(crash_of(each.death));
    }
  } else if (kind == "install") {
    fmt::print("{}\n", install_advice(text));
  } else {
    print(crash_of(
        {kind == "signal" ? wire::Death::Kind::signal : wire::Death::Kind::exception, text}));
  }
}

}  // namespace
}  // namespace capuchin

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw capuchin::BadInput("usage: read_capture KIND FILE");
    capuchin::read(argv[1], capuchin::read_file(argv[2]));
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
