#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <map>

#include "base/text.h"
#include "model/pattern.h"
#include "model/secrets.h"
#include "report/export/script.h"

namespace capuchin {
namespace {

std::string yaml_text(const std::string& text) {
  YAML::Emitter out;
  if (printable_lines(text) != text) out << YAML::EscapeNonAscii;
  out << YAML::DoubleQuoted << text;
  return printable(out.c_str());  // whose escapes are YAML's too
}

std::string point_text(Point point) {
  return fmt::format("\"{}, {}\"", std::max(point.x, 0), std::max(point.y, 0));
}

class MaestroFlow {
 public:
  explicit MaestroFlow(const SavedFinding& saved)
      : saved_(saved), script_(saved, [](const std::string& text) { return "# " + text; }) {}

  Exported write() && {
    script_.add_heading();
    script_.line(fmt::format("appId: {}\n---", text_of(saved_.app.package)));
    script_.line("- launchApp:\n    clearState: true\n    permissions:\n      all: unset");
    for (const std::string& permission : saved_.sequence.device.provisions.granted)
      script_.line(fmt::format("      {}: allow", text_of(permission)));
    script_.add_steps([this](const Event& event) { return add_step(event); });
    if (const auto expected = script_.expectation()) add_assertion(*expected);
    return std::move(script_).finish();
  }

 private:
  // Maestro runs what stands in ${...}, which is wanted only for a secret.
  std::string text_of(const std::string& text) const {
    std::string inert = replaced(text, "${", "\\${");
    for (const std::string& name : saved_.sequence.device.provisions.secrets)
      inert = replaced(inert, "\\" + Secrets::reference_to(name), Secrets::reference_to(name));
    return yaml_text(inert);
  }

  bool add(const std::string& command) {
    script_.line("- " + command);
    return true;
  }

  void add_assertion(const Expectation& expected) {
    const std::string_view command = expected.visible ? "assertVisible" : "assertNotVisible";
    const std::string text = yaml_text(expected.text);
    if (expected.is_name && expected.visible) {
      add(
          fmt::format("runFlow:\n    when:\n      notVisible:\n        id: {0}\n    commands:\n"
                      "      - assertVisible: {0}",
                      text));
      return;
    }
    add(fmt::format("{}:", command));
    if (!expected.id.empty()) script_.line("    id: " + yaml_text(expected.id));
    if (!expected.text.empty()) script_.line("    text: " + text);
    if (expected.is_name) add(fmt::format("{}:\n    id: {}", command, text));
  }

  bool add_press(std::string_view command, const Event& event) {
    const Selector target = event.target.value_or(Selector());
    const std::optional<Point> spot = spot_of(event);
    // A hint is gone from a field that has been filled.
    const bool by_label =
        !target.label.empty() && (event.kind != EventKind::type || target.id.empty());
    if (!is_plainly_named(target) || script_.has_secret(target.label))
      return spot && add(fmt::format("{}:\n    point: {}", command, point_text(*spot)));
    add(fmt::format("{}:", command));
    if (!target.id.empty() && !(by_label && target.label_is_inside))
      script_.line("    id: " + yaml_text(regex_for(target.id)));
    if (by_label) script_.line("    text: " + yaml_text(regex_for(target.label)));
    const Rect& view = target.bounds;
    if (target.label.empty() && spot && !view.empty() && *spot != view.at_percent(50, 50) &&
        view.contains(*spot)) {
      script_.line(fmt::format("    point: \"{}%, {}%\"",
                               (spot->x - view.left) * 100 / view.width(),
                               (spot->y - view.top) * 100 / view.height()));
    }
    return true;
  }

  bool add_typing(const Event& event) {
    if (event.target) add_press("tapOn", event);
    add("eraseText");
    if (!event.text.empty()) add("inputText: " + text_of(event.text));
    const Event* next = script_.next_step();
    return next == nullptr || next->kind == EventKind::submit || add("hideKeyboard");
  }

  bool add_key(int key) {
    using namespace keycode;
    const std::map<int, std::string_view> names{{back, "Back"},
                                                {home, "Home"},
                                                {enter, "Enter"},
                                                {volume_up, "Volume Up"},
                                                {volume_down, "Volume Down"},
                                                {dpad_up, "Remote Dpad Up"},
                                                {dpad_down, "Remote Dpad Down"},
                                                {dpad_left, "Remote Dpad Left"},
                                                {dpad_right, "Remote Dpad Right"},
                                                {dpad_center, "Remote Dpad Center"},
                                                {menu, "Remote Menu"}};
    return names.contains(key) && add(fmt::format("pressKey: {}", names.at(key)));
  }

  bool add_change(const SettingsChange& change) {
    if (change.landscape && change == SettingsChange{change.landscape})
      return add(*change.landscape ? "setOrientation: LANDSCAPE_LEFT" : "setOrientation: PORTRAIT");
    if (change != SettingsChange{.network = change.network} ||
        change.network == NetworkKind::mobile)
      return false;
    return add(change.network == NetworkKind::none ? "setAirplaneMode: enabled"
                                                   : "setAirplaneMode: disabled");
  }

  bool add_step(const Event& event) {
    using enum EventKind;
    const EventKind kind = event.kind;
    if (kind == tap) return add_press("tapOn", event);
    if (kind == long_press) return add_press("longPressOn", event);
    if (kind == double_tap) return add_press("doubleTapOn", event);
    if (kind == type) return add_typing(event);
    if (kind == key || kind == submit) return add_key(kind == key ? event.key : keycode::enter);
    if (kind == configure) return add_change(event.change);
    if (kind == launch) return add("launchApp:\n    stopApp: false");
    if (kind == kill) return add_key(keycode::home) && add("killApp");
    if ((kind == scroll || kind == swipe) && event.points.size() >= 2) {
      return add(fmt::format("swipe:\n    start: {}\n    end: {}\n    duration: {}",
                             point_text(event.points.front()), point_text(event.points.back()),
                             kind == scroll ? slow_stroke_millis : quick_stroke_millis));
    }
    if (kind == wait) {
      return add(
          fmt::format("extendedWaitUntil:\n    visible: \"what never shows, to let time pass\"\n   "
                      " timeout: {}\n    optional: true",
                      event.settle_millis.value_or(0)));
    }
    if (kind == accept) {
      script_.warn("the next command answers only a request for a permission");
      return add("tapOn: \"Allow|While using the app\"");
    }
    const bool is_link = kind == intent && event.intent.action == view_action &&
                         !event.intent.data.empty() && event.intent.extras.empty() &&
                         !event.intent.forced;
    return is_link && add("openLink: " + text_of(event.intent.data));
  }

  const SavedFinding& saved_;
  Script script_;
};

}  // namespace

Exported export_maestro(const SavedFinding& saved) { return MaestroFlow(saved).write(); }

}  // namespace capuchin
