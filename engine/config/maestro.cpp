#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "config/app_names.h"
#include "config/flow_parts.h"
#include "config/reading.h"

namespace capuchin {
namespace {

using Steps = std::vector<ScriptStep>;
using StepKind = ScriptStep::Kind;

constexpr int max_repeats = 100;
constexpr std::size_t max_steps = 10'000;

class FlowReader {
 public:
  FlowReader(const Reading& reading, Variables variables)
      : reading_(reading), variables_(std::move(variables)) {}

  Steps read() && {
    const std::vector<Item> documents = parse_yaml(reading_.path, reading_.allowance);
    constexpr std::string_view shape = "a Maestro flow is a header, ---, and a list of commands";
    if (documents.empty()) Item{.place = reading_.path.string() + ":1"}.fail(shape);
    if (documents.size() > 2) documents[2].fail(shape);
    if (documents.back().kind != Item::Kind::list) documents.back().fail(shape);
    if (documents.size() == 2) read_header(documents.front());
    add_all(documents.back().items());
    return std::move(steps_);
  }

 private:
  std::string text_of(const Item& item) const {
    return with_variables(item, '\\', reading_, variables_);
  }

  Variables variables_with(const Item& table) const {
    for (const auto& [name, value] : variables_)
      reading_.allowance.spend(table.place, name.size() + value.size());
    Variables all = variables_;
    for (const Item& env : table.items_at("env")) {
      for (const Item& variable : env.entries()) all[variable.key] = text_of(variable);
    }
    return all;
  }

  void read_header(const Item& header) {
    header.allow({"appId", "name", "tags", "env", "properties", "jsEngine", "onFlowStart",
                  "onFlowComplete"});
    variables_ = variables_with(header);
    add_all(header.items_at("onFlowStart"));
  }

  ScriptStep& add(const Item& command, Event event = {}) {
    if (steps_.size() == max_steps) command.fail("the flow has too many steps");
    ScriptStep& step = steps_.emplace_back(ScriptStep{.origin = command.place,
                                                      .event = std::move(event),
                                                      .optional = command.flag_at("optional")});
    if (step.optional) step.timeout_millis = optional_timeout_millis;
    return step;
  }

  std::optional<ViewPattern> view_in(const Item& item) const {
    if (!item.is_table()) {
      item.filled_text();
      return ViewPattern{.text = Pattern::regex(text_of(item))};
    }
    item.allow({"text", "id", "index", "point", "optional", "label", "retryTapIfNoChange",
                "waitToSettleTimeoutMs", "delay"});
    ViewPattern view;
    if (const Item* text = item.find("text")) view.text = Pattern::regex(text_of(*text));
    if (const Item* id = item.find("id")) view.id = Pattern::regex(plain_id(text_of(*id)));
    if (const Item* index = item.find("index"))
      view.index = static_cast<std::size_t>(index->integer(0, max_flow_number));
    return view.source().empty() ? std::nullopt : std::optional(view);
  }

  ViewPattern view_of(const Item& item) const {
    std::optional<ViewPattern> view = view_in(item);
    if (!view) item.fail("a text or an id is needed here");
    return std::move(*view);
  }

  static void add_point(const Item& item, ScriptStep& step) {
    Point point;
    std::string percent;
    if (!RE2::FullMatch(item.text(), R"( *(\d{1,4})(%?) *, *(\d{1,4})%? *)", &point.x, &percent,
                        &point.y))
      item.fail(R"(a point looks like "50%, 80%" or "360, 900")");
    step.in_percent = !percent.empty();
    step.event.points.push_back(point);
  }

  void add_press(const Item& command, EventKind kind) {
    ScriptStep& step = add(command, {.kind = kind});
    const Item* point = command.find("point");
    step.view = point == nullptr ? view_of(command) : view_in(command);
    if (point != nullptr) add_point(*point, step);
    if (point != nullptr && step.view && !step.in_percent)
      point->fail("a point in a view must be in per cent");
  }

  // Here typing replaces what a field holds, so what is typed in a row is joined.
  void add_typing(const Item& command, const std::string& text) {
    if (!text.empty() && !steps_.empty() && steps_.back().event.kind == EventKind::type) {
      steps_.back().event.text += text;
    } else {
      add(command, {.kind = EventKind::type, .text = text});
    }
  }

  void add_swipe(const Item& command) {
    command.allow({"direction", "start", "end", "from", "duration", "optional", "label",
                   "waitToSettleTimeoutMs"});
    const Item* duration = command.find("duration");
    const Item* direction = command.find("direction");
    const bool is_slow = direction == nullptr && duration != nullptr &&
                         duration->integer(0, max_flow_millis) >= slow_swipe_millis;
    ScriptStep& step = add(command, {.kind = is_slow ? EventKind::scroll : EventKind::swipe});
    if (direction == nullptr) {
      add_point(command.at("start"), step);
      add_point(command.at("end"), step);
      return;
    }
    step.event.points = swipe_towards(direction_of(*direction));
    step.in_percent = true;
    if (const Item* from = command.find("from")) step.view = view_of(*from);
  }

  static Direction direction_of(const Item& item) {
    return static_cast<Direction>(item.choice({"UP", "DOWN", "LEFT", "RIGHT"}));
  }

  void add_check(const Item& command, StepKind kind, const Item& view) {
    ScriptStep& step = add(command);
    step.kind = kind;
    step.view = view_of(view);
    if (const Item* direction = command.find("direction"))
      step.event.direction = direction_of(*direction);
    if (const Item* timeout = command.find("timeout"))
      step.timeout_millis = static_cast<std::uint32_t>(timeout->integer(0, max_flow_millis));
  }

  void add_launch(const Item& command) {
    if (command.is_table())
      command.allow(
          {"appId", "clearState", "clearKeychain", "stopApp", "permissions", "optional", "label"});
    if (!steps_.empty()) {
      if (command.flag_at("clearState"))
        command.fail("an app's state can be cleared only at the start");
      if (command.flag_at("stopApp", true)) add(command, Event::kill());
      add(command, Event::launch());
      return;
    }
    const Manifest& manifest = reading_.context.manifest;
    const Item* permissions = command.find("permissions");
    if (permissions == nullptr) {
      reading_.config.granted = manifest.permissions;  // as Maestro does
      return;
    }
    for (const Item& each : permissions->entries()) {
      reading_.allowance.spend(each.place, each.key.size());
      const std::size_t answer = each.choice({"allow", "deny", "unset"});
      const std::string name = each.key == "microphone" ? "RECORD_AUDIO" : each.key;
      const Pattern pattern = Pattern::glob(name == "all" ? "*" : "*" + name + "*");
      for (const std::string& permission : manifest.permissions) {
        if (!pattern.matches(permission)) continue;
        std::erase(reading_.config.granted, permission);
        std::erase(reading_.config.denied, permission);
        if (answer < 2)
          (answer == 0 ? reading_.config.granted : reading_.config.denied).push_back(permission);
      }
    }
  }

  void add_flow(const Item& command) {
    if (command.is_table()) command.allow({"file", "commands", "when", "env", "optional", "label"});
    ScriptStep block{
        .kind = StepKind::block, .origin = command.place, .optional = command.flag_at("optional")};
    if (const Item* when = command.find("when")) {
      when->allow({"visible", "notVisible", "platform"});
      const Item* platform = when->find("platform");
      if (platform != nullptr && platform->choice({"Android", "iOS", "Web"}) != 0) return;
      ScreenPattern screen;
      for (const Item& view : when->items_at("visible")) screen.shows.push_back(view_of(view));
      for (const Item& view : when->items_at("notVisible")) screen.lacks.push_back(view_of(view));
      block.only_on = std::move(screen);
    }
    if (const Item* commands = command.find("commands")) {
      FlowReader inner(reading_, variables_with(command));
      inner.add_all(commands->items());
      block.steps = std::move(inner.steps_);
    } else {
      block.steps = read_maestro(reading_.of(command.is_table() ? command.at("file") : command),
                                 variables_with(command));
    }
    if (!block.steps.empty()) add(command) = std::move(block);
  }

  // Those that give one event, and name no view.
  std::optional<Event> plain_event(const Item& command) const {
    const std::string& name = command.key;
    if (name == "back") return Event::press(keycode::back);
    if (name == "scroll") return Event{.kind = EventKind::scroll};
    if (name == "waitForAnimationToEnd") return Event();
    if (name == "killApp" || name == "stopApp") return Event::kill();
    if (name == "openLink")
      return opening(text_of(command.is_table() ? command.at("link") : command),
                     reading_.context.manifest, command.place);
    if (name == "setOrientation")
      return Event::configure(
          {.landscape = command.choice({"PORTRAIT", "UPSIDE_DOWN", "LANDSCAPE_LEFT",
                                        "LANDSCAPE_RIGHT"}) >= 2});
    if (name == "setAirplaneMode")
      return Event::configure({.network = command.choice({"enabled", "disabled"}) == 0
                                              ? NetworkKind::none
                                              : NetworkKind::wifi});
    if (name != "pressKey") return std::nullopt;
    using namespace keycode;
    constexpr std::array keys{enter,     back,      home,       volume_up,   volume_down, dpad_up,
                              dpad_down, dpad_left, dpad_right, dpad_center, menu};
    const int key = keys.at(command.choice(
        {"Enter", "Back", "Home", "Volume Up", "Volume Down", "Remote Dpad Up", "Remote Dpad Down",
         "Remote Dpad Left", "Remote Dpad Right", "Remote Dpad Center", "Remote Menu"}));
    const bool has_typed = !steps_.empty() && steps_.back().event.kind == EventKind::type;
    return key == enter && has_typed ? Event{.kind = EventKind::submit} : Event::press(key);
  }

  void add_command(const Item& command) {
    const std::string& name = command.key;
    if (std::optional<Event> event = plain_event(command)) {
      add(command, std::move(*event));
    } else if (name == "tapOn" || name == "longPressOn" || name == "doubleTapOn") {
      add_press(command, name == "tapOn"         ? EventKind::tap
                         : name == "longPressOn" ? EventKind::long_press
                                                 : EventKind::double_tap);
    } else if (name == "inputText") {
      add_typing(command, text_of(command.is_table() ? command.at("text") : command));
    } else if (name == "eraseText") {
      add_typing(command, "");
    } else if (name == "swipe") {
      add_swipe(command);
    } else if (name == "assertVisible" || name == "assertNotVisible") {
      add_check(command, name == "assertVisible" ? StepKind::expect : StepKind::expect_absent,
                command);
    } else if (name == "extendedWaitUntil") {
      command.allow({"visible", "notVisible", "timeout", "optional", "label"});
      const Item* gone = command.find("notVisible");
      add_check(command, gone == nullptr ? StepKind::expect : StepKind::expect_absent,
                gone == nullptr ? command.at("visible") : *gone);
    } else if (name == "scrollUntilVisible") {
      command.allow({"element", "direction", "timeout", "speed", "visibilityPercentage",
                     "centerElement", "optional", "label"});
      add_check(command, StepKind::scroll_to, command.at("element"));
    } else if (name == "launchApp") {
      add_launch(command);
    } else if (name == "runFlow") {
      add_flow(command);
    } else if (name == "repeat") {
      command.allow({"times", "commands", "label"});
      for (int left = command.at("times").integer(0, max_repeats); left > 0; --left)
        add_all(command.at("commands").items());
    } else if (name == "clearState") {
      if (!steps_.empty()) command.fail("an app's state can be cleared only at the start");
    } else if (name != "hideKeyboard" && name != "takeScreenshot") {
      command.fail_unknown("or unsupported command", name,
                           {"assertNotVisible",
                            "assertVisible",
                            "back",
                            "clearState",
                            "doubleTapOn",
                            "eraseText",
                            "extendedWaitUntil",
                            "hideKeyboard",
                            "inputText",
                            "killApp",
                            "launchApp",
                            "longPressOn",
                            "openLink",
                            "pressKey",
                            "repeat",
                            "runFlow",
                            "scroll",
                            "scrollUntilVisible",
                            "setAirplaneMode",
                            "setOrientation",
                            "stopApp",
                            "swipe",
                            "takeScreenshot",
                            "tapOn",
                            "waitForAnimationToEnd"});
    }
  }

  void add_all(std::span<const Item> commands) {
    for (const Item& command : commands) {
      reading_.allowance.spend(command.place, 0);
      if (!command.is_table()) {
        add_command({.place = command.place, .key = command.text()});
      } else if (command.children.size() == 1) {
        add_command(command.children.front());
      } else {
        command.fail("a command has one name; indent its options under it");
      }
    }
  }

  const Reading& reading_;
  Variables variables_;
  Steps steps_;
};

}  // namespace

std::vector<ScriptStep> read_maestro(const Reading& reading, Variables variables) {
  return FlowReader(reading, std::move(variables)).read();
}

}  // namespace capuchin
