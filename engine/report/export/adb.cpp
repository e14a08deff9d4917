#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "device/adb/phone_commands.h"
#include "model/secrets.h"
#include "report/export/script.h"

namespace capuchin {
namespace {

// adb hands its words to the phone's shell, which reads them a second time.
constexpr auto helpers = R"(phone() {
  line=
  for word; do line="$line '$(printf %s "$word" | sed "s/'/'\\\\''/g")'"; done
  adb shell "$line"
}
pause=${PAUSE:-2})";

constexpr int escape_key = 111;

class AdbScript {
 public:
  explicit AdbScript(const SavedFinding& saved)
      : saved_(saved), script_(saved, [](const std::string& text) { return "# " + text; }) {}

  Exported write() && {
    const DeviceSettings& phone = saved_.sequence.device;
    const LogCheck check = log_check_of(saved_);
    script_.refuse_if_only_on_screen();
    script_.line("#!/bin/sh");
    script_.add_heading();
    script_.comment("ANDROID_SERIAL chooses the phone, and PAUSE the seconds between steps.");
    script_.line(helpers);
    script_.line("trap 'phone wm size reset; phone wm density reset' EXIT\ntrap 'exit 1' INT TERM");
    script_.line(fmt::format("phone wm size {}x{}\nphone wm density {}", phone.width, phone.height,
                             phone.density));
    run({check.clear});
    run(commands_to_start(saved_.app.package, saved_.sequence));
    script_.add_steps([this](const Event& event) { return add_step(event); });
    run(check.provoke);
    script_.comment("The exit code is 1 if the app has failed, and 3 if the log cannot be read.");
    script_.line(
        fmt::format("sleep {}\nlog=$(phone {}) || exit 3\n! printf '%s\\n' \"$log\" | grep -F {}",
                    check.wait_seconds, joined(check.read), word_of(check.mark)));
    return std::move(script_).finish();
  }

 private:
  std::string word_of(const std::string& text) const {
    std::string word = shell_line({text});
    // Empty quotes take apart what a CI system would obey if this file were printed.
    if (printable(word) != word) {
      for (const char* mark : {"#", "[", "\n"})
        word = replaced(word, mark, fmt::format("{}''", mark));
    }
    for (const std::string& name : saved_.sequence.device.provisions.secrets) {
      if (is_plain({{name}}))
        word = replaced(word, Secrets::reference_to(name), fmt::format(R"('"${{{}:?}}"')", name));
    }
    return word;
  }

  bool run(const PhoneCommands& commands) {
    for (const PhoneCommand& command : commands) {
      std::string line = "phone";
      for (const std::string& word : command) line += " " + word_of(word);
      script_.line(line);
      script_.line("sleep \"$pause\"");
    }
    return !commands.empty();
  }

  bool add_typing(const Event& event) {
    const PhoneCommand typing = command_to_type(event.text);
    if (typing.empty()) return false;
    PhoneCommands commands = commands_for({.kind = EventKind::tap, .target = event.target},
                                          saved_.app.package, saved_.sequence.entry);
    commands.push_back(command_to_clear_field());
    if (!event.text.empty()) commands.push_back(typing);
    commands.push_back({"input", "keyevent", std::to_string(escape_key)});  // closes the keyboard
    return run(commands);
  }

  bool add_step(const Event& event) {
    if (event.kind == EventKind::type) return add_typing(event);
    if (event.kind != EventKind::wait)
      return run(commands_for(event, saved_.app.package, saved_.sequence.entry));
    script_.line(fmt::format("sleep {:g}", event.settle_millis.value_or(0) / 1000.0));
    return true;
  }

  const SavedFinding& saved_;
  Script script_;
};

}  // namespace

Exported export_adb(const SavedFinding& saved) { return AdbScript(saved).write(); }

}  // namespace capuchin
