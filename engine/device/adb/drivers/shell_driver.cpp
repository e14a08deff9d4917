#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "device/adb/deaths.h"
#include "device/adb/drivers/driver.h"
#include "device/adb/drivers/dumps.h"

namespace capuchin {
namespace {

class ShellDriver : public Driver {
 public:
  ShellDriver(const Adb& adb, std::string scratch, std::string package, Point size)
      : adb_(adb), scratch_(std::move(scratch)), package_(std::move(package)), size_(size) {
    new_crash();  // the log is the owner's, and is not cleared
  }

  bool can(const Event& event) const override {
    if (event.kind == EventKind::type) return !command_to_type(event.text).empty();
    return event.kind == EventKind::wait || !commands_for(event, package_, {}).empty();
  }

  Sight perform(const Event& event) override {
    if (event.kind == EventKind::type) type(event);
    if (event.kind == EventKind::wait && event.settle_millis)
      adb_.run({"sleep", fmt::format("{:g}", *event.settle_millis / 1000.0)});
    for (const PhoneCommand& command : commands_for(event, package_, {})) adb_.run(command);
    Sight sight = look();
    // It would cover the app, and take the next Back for itself.
    if (sight.raw.activity.starts_with(package_ + "/") &&
        adb_.run_line("dumpsys input_method | grep mInputShown=true").status == 0) {
      adb_.run({"input", "keyevent", std::to_string(keycode::back)});
      sight = look();
    }
    sight.crash = new_crash();
    return sight;
  }

  std::string screenshot() override {
    return adb_.start("screencap -p").read_to_end(phone_timeout());
  }

 private:
  void type(const Event& event) {
    if (!event.points.empty())
      adb_.run(
          commands_for({.kind = EventKind::tap, .points = event.points}, package_, {}).front());
    if (longest_text_ > 0) adb_.run(command_to_clear_field(longest_text_));
    if (!event.text.empty()) adb_.run(command_to_type(event.text));
  }

  // uiautomator waits for a second of quiet, and gives up after ten.
  Sight look() {
    Sight sight{.raw = {.width = size_.x, .height = size_.y}};
    const ShellResult dumped =
        adb_.run_line(fmt::format("rm -f {0}; uiautomator dump {0}", scratch_));
    const std::string activity =
        resumed_activity_in(adb_.run({"dumpsys", "activity", "activities"}).output);
    if (const std::optional<std::string> xml = adb_.pull(scratch_)) {
      sight.raw = screen_in(*xml, size_, activity.substr(0, activity.find('/')));
    } else {
      sight.limit = limit_text(LimitKind::unreadable_screen, dumped.line());
    }
    sight.raw.activity = activity;
    longest_text_ = 0;
    for (const Window& window : sight.raw.windows) {
      for (const Node& node : window.nodes) {
        if (node.has(Node::editable)) longest_text_ = std::max(longest_text_, node.text.size());
      }
    }
    return sight;
  }

  std::optional<Crash> new_crash() {
    const ShellResult log = adb_.run_line(
        "logcat -d -v threadtime -b crash -b events -s AndroidRuntime:E DEBUG:F am_anr:I");
    std::optional<Crash> first;
    for (const LoggedDeath& each : deaths_in(log.output)) {
      if (!(each.process + ":").starts_with(package_ + ":") || !seen_.insert(each.stamp).second ||
          first)
        continue;
      first = crash_of(each.death);
      if (!each.thread.empty()) first->thread = each.thread;
    }
    return first;
  }

  const Adb& adb_;
  std::string scratch_;
  std::string package_;
  Point size_;
  std::size_t longest_text_ = 0;  // in a field of the last screen
  std::set<std::string> seen_;
};

}  // namespace

std::unique_ptr<Driver> make_shell_driver(const Adb& adb, const std::string& scratch,
                                          const std::string& package, Point size) {
  return std::make_unique<ShellDriver>(adb, scratch, package, size);
}

}  // namespace capuchin
