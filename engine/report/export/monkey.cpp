#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.h"
#include "device/adb/phone_commands.h"
#include "report/export/script.h"

namespace capuchin {
namespace {

constexpr int pause_millis = 2000;
constexpr int stroke_steps = 20;

// Monkey looks for the names of its commands anywhere in a line.
bool names_a_command(std::string_view text) {
  constexpr auto stems =
      std::to_array<std::string_view>({"Capture", "Device", "Dispatch", "Drag", "Launch", "Log",
                                       "Pinch", "Press", "Rotate", "RunCmd", "Tap", "Wait"});
  return std::ranges::any_of(
      stems, [&](std::string_view stem) { return text.find(stem) != std::string_view::npos; });
}

// It reads no line that lacks parentheses, and has no comments of its own.
std::string as_comment(const std::string& text) {
  std::string harmless = "# " + text;
  std::ranges::replace(harmless, '(', '[');
  std::ranges::replace(harmless, ')', ']');
  return printable(harmless);  // the brackets may have made a command
}

class MonkeyScript {
 public:
  explicit MonkeyScript(const SavedFinding& saved) : saved_(saved), script_(saved, as_comment) {}

  Exported write() && {
    script_.refuse_if_only_on_screen();
    script_.line("type= raw events\ncount= 1\nspeed= 1.0\nstart data >>");
    script_.add_heading();
    script_.comment("Push this file to the phone, and run: adb shell monkey -f FILE 1");
    PhoneCommands start = commands_to_start(saved_.app.package, saved_.sequence);
    const Entry& entry = saved_.sequence.entry;
    if (entry.kind == EntryKind::activity) start.pop_back();
    if (!run(start) || (entry.kind == EntryKind::activity && !add_step(Event::launch())))
      script_.warn("the app's start cannot be expressed in this format; start it by hand");
    script_.add_steps([this](const Event& event) { return add_step(event); });
    return std::move(script_).finish();
  }

 private:
  bool add(const std::string& command) {
    script_.line(fmt::format("{}\nUserWait({})", command, pause_millis));
    return true;
  }

  bool run(const PhoneCommands& commands) {
    if (commands.empty() || !is_plain(commands)) return false;
    for (const PhoneCommand& command : commands) add(fmt::format("RunCmd({})", joined(command)));
    return true;
  }

  bool add_typing(const Event& event) {
    if (!event.text.empty() && (!is_plain({{event.text}}) || names_a_command(event.text)))
      return false;
    if (event.target) add_step({.kind = EventKind::tap, .target = event.target});
    run({command_to_clear_field()});
    if (!event.text.empty()) add(fmt::format("DispatchString({})", event.text));
    return add("DispatchPress(KEYCODE_ESCAPE)");  // closes the keyboard
  }

  bool add_step(const Event& event) {
    using enum EventKind;
    const std::optional<Point> spot = spot_of(event);
    const std::vector<Point>& at = event.points;
    const std::string& activity = saved_.sequence.entry.component;
    if (event.kind == type) return add_typing(event);
    if (event.kind == wait)
      return add(fmt::format("UserWait({})", event.settle_millis.value_or(0)));
    if (event.kind == tap && spot) return add(fmt::format("Tap({},{})", spot->x, spot->y));
    // PressAndHold never lifts the finger.
    if (event.kind == long_press && spot)
      return add(fmt::format("Tap({},{},1000)", spot->x, spot->y));
    if (event.kind == swipe)
      return add(fmt::format("Drag({},{},{},{},{})", at.front().x, at.front().y, at.back().x,
                             at.back().y, stroke_steps));
    if (event.kind == pinch) {
      return add(fmt::format("PinchZoom({},{},{},{},{},{},{},{},{})", at[0].x, at[0].y, at[1].x,
                             at[1].y, at[2].x, at[2].y, at[3].x, at[3].y, stroke_steps));
    }
    if (event.kind == launch && is_plain({{saved_.app.package, activity}}))
      return add(fmt::format("LaunchActivity({},{})", saved_.app.package, activity));
    return run(commands_for(event, saved_.app.package, saved_.sequence.entry));
  }

  const SavedFinding& saved_;
  Script script_;
};

}  // namespace

Exported export_monkey(const SavedFinding& saved) { return MonkeyScript(saved).write(); }

}  // namespace capuchin
