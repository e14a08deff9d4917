#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "device/adb/phone_commands.h"
#include "model/pattern.h"
#include "report/export/script.h"

namespace capuchin {
namespace {

using Json = nlohmann::ordered_json;

std::string stroke_text(Point from, Point to) {
  return fmt::format("({},{})->({},{})", std::max(from.x, 0), std::max(from.y, 0),
                     std::max(to.x, 0), std::max(to.y, 0));
}

class RoboScript {
 public:
  explicit RoboScript(const SavedFinding& saved)
      : saved_(saved), script_(saved, [](const std::string& text) { return "  // " + text; }) {}

  Exported write() && {
    script_.line("[");
    script_.add_heading();
    const PhoneCommands start = commands_to_start(saved_.app.package, saved_.sequence);
    run({start.begin() + 1, start.end() - 1});
    script_.add_steps([this](const Event& event) { return add_step(event); });
    if (const auto expected = script_.expectation()) add_assertion(*expected);
    // It takes the last comma.
    script_.line("  {\"eventType\":\"TAKE_SCREENSHOT\",\"screenshotName\":\"end\"}\n]");
    return std::move(script_).finish();
  }

 private:
  bool add(std::string_view type, const Json& fields = Json::object()) {
    Json action{{"eventType", type}};
    action.update(fields);
    // The escapes of printable() are JSON's too.
    script_.line("  " + printable(action.dump(-1, ' ', true, Json::error_handler_t::replace)) +
                 ",");
    return true;
  }

  void add_assertion(const Expectation& expected) {
    if (expected.is_name)
      script_.refuse("Robo cannot assert a name that may be a text, a description or an id");
    Json view;
    if (!expected.id.empty()) view["resourceIdRegex"] = ".*:id/" + expected.id;
    if (!expected.text.empty()) view["textRegex"] = "(?is)" + expected.text;
    add("ASSERTION", {{"contextDescriptor",
                       {{"condition", "element_present"},
                        {"negateCondition", !expected.visible},
                        {"elementDescriptors", Json::array({view})}}}});
  }

  bool run(const PhoneCommands& commands) {
    if (commands.empty() || !is_plain(commands)) return false;
    for (const PhoneCommand& command : commands)
      add("ADB_SHELL_COMMAND", {{"command", joined(command)}});
    return true;
  }

  // Null if only its place can name it. A field's label is its hint, which Robo does not see.
  Json descriptors_of(const Event& event) const {
    const Selector target = event.target.value_or(Selector());
    const bool by_label = !target.label.empty() && event.kind != EventKind::type;
    if (!is_plainly_named(target) || script_.has_secret(target.label) ||
        (!by_label && target.id.empty()))
      return {};
    Json view;
    // Whether the id is the app's or Android's is not recorded.
    if (!target.id.empty() && !(by_label && target.label_is_inside))
      view["resourceIdRegex"] = ".*:id/" + regex_for(target.id);
    if (by_label) view[target.label_is_description ? "contentDescription" : "text"] = target.label;
    return Json::array({view});
  }

  bool add_point_tap(const Event& event) {
    const std::optional<Point> spot = spot_of(event);
    return spot && add("POINT_TAP", {{"pointTapXCoordinate", std::max(spot->x, 0)},
                                     {"pointTapYCoordinate", std::max(spot->y, 0)}});
  }

  bool add_typing(const Event& event, const Json& view) {
    if (script_.has_secret(event.text))
      script_.warn("put the secret in place of its name in the next action");
    if (!view.is_null())
      return add("VIEW_TEXT_CHANGED",
                 {{"replacementText", event.text}, {"elementDescriptors", view}});
    add_point_tap(event);
    return add("ENTER_TEXT", {{"replacementText", event.text}});
  }

  bool add_step(const Event& event) {
    using enum EventKind;
    const EventKind kind = event.kind;
    const Json view = descriptors_of(event);
    const std::vector<Point>& at = event.points;
    // The spot may matter in a view that has no label.
    const bool spot_matters = event.target && event.target->label.empty() &&
                              spot_of(event) != event.target->bounds.at_percent(50, 50) &&
                              spot_of(event);
    if (kind == tap)
      return view.is_null() || spot_matters ? add_point_tap(event)
                                            : add("VIEW_CLICKED", {{"elementDescriptors", view}});
    if (kind == long_press && !view.is_null())
      return add("VIEW_LONG_CLICKED", {{"elementDescriptors", view}});
    if (kind == type) return add_typing(event, view);
    if (kind == submit) return add("PRESSED_EDITOR_ACTION");
    if (kind == wait) return add("WAIT", {{"delayTime", event.settle_millis.value_or(0)}});
    if (kind == key && event.key == keycode::back) return add("PRESSED_BACK");
    if (kind == key && event.key == keycode::home) return add("GO_HOME");
    if (kind == swipe || kind == drag)
      return add("ONE_POINT_GESTURE", {{"coordinates", stroke_text(at.front(), at.back())},
                                       {"dragAndDrop", kind == drag}});
    if (kind == pinch)
      return add("TWO_POINT_GESTURE",
                 {{"coordinates", stroke_text(at[0], at[1]) + "," + stroke_text(at[2], at[3])}});
    if (kind == accept) {
      script_.warn("the next action answers only a request for a permission");
      return add("VIEW_CLICKED", {{"elementDescriptors",
                                   Json::array({{{"textRegex", "Allow|While using the app"}}})}});
    }
    return run(commands_for(event, saved_.app.package, saved_.sequence.entry));
  }

  const SavedFinding& saved_;
  Script script_;
};

}  // namespace

Exported export_robo(const SavedFinding& saved) { return RoboScript(saved).write(); }

}  // namespace capuchin
