#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "base/text.h"
#include "config/app_names.h"
#include "config/flow_parts.h"
#include "config/reading.h"

namespace capuchin {
namespace {

using Steps = std::vector<ScriptStep>;

// A script may have comment lines, and may begin with a block of settings for Robo itself.
std::string strict_json(const std::string& text) {
  std::string json;
  const RE2 comment(R"(^\s*(#|//))");
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    json += RE2::PartialMatch(line, comment) ? "\n" : line + "\n";
  std::string settings;
  if (RE2::PartialMatch(json, R"(^(\s*"roboscript"\s*:[^\[]*))", &settings))
    json.replace(0, settings.size(), static_cast<std::size_t>(std::ranges::count(settings, '\n')),
                 '\n');
  return json;
}

Pattern pattern_at(const Item& descriptor, const std::string& key) {
  const auto plain = [&](const Item& item) {
    return key == "resourceId" ? plain_id(item.text()) : item.text();
  };
  if (const Item* exact = descriptor.find(key); exact != nullptr && !exact->text().empty())
    return Pattern::exact(plain(*exact));
  const Item* regex = descriptor.find(key + "Regex");
  return regex == nullptr ? Pattern() : Pattern::regex(plain(*regex));
}

std::optional<int> position_at(const Item& descriptor, std::string_view key) {
  const Item* item = descriptor.find(key);
  const int position = item == nullptr ? -1 : item->integer(-1, max_flow_number);
  return position < 0 ? std::nullopt : std::optional(position);
}

// The descriptors go from the view up through its parents. A recording has far more than it takes
// to find the view, and some of that is of the phone that it was made on.
ViewPattern view_of(std::span<const Item> descriptors, bool is_field = false) {
  const Item& own = descriptors.front();
  own.allow({"className", "resourceId", "resourceIdRegex", "text", "textRegex",
             "contentDescription", "contentDescriptionRegex", "groupViewChildPosition",
             "recyclerViewChildPosition", "adapterViewChildPosition"});
  ViewPattern view{.id = pattern_at(own, "resourceId")};
  if (!is_field || !view.id) view.text = pattern_at(own, "text");
  if (!view.text) view.text = pattern_at(own, "contentDescription");
  if (view.text) return view;
  for (const Item& each : descriptors) {
    for (const char* key : {"recyclerViewChildPosition", "adapterViewChildPosition"}) {
      const std::optional<int> row = position_at(each, key);
      if (view.id && row) view.index = static_cast<std::size_t>(*row);
      if (!view.id && row && &each == &own) view.position = row;
    }
  }
  if (view.id) return view;
  view.class_name = pattern_at(own, "className");
  if (!view.position) view.position = position_at(own, "groupViewChildPosition");
  if (descriptors.size() > 1)
    view.parent = std::make_shared<ViewPattern>(view_of(descriptors.subspan(1)));
  if (!view.class_name && !view.position) own.fail("this descriptor names no view");
  return view;
}

ViewPattern view_at(const Item& table, std::string_view key = "elementDescriptors",
                    bool is_field = false) {
  if (const Item* seen = table.find("visionText"); seen != nullptr && table.find(key) == nullptr)
    return {.text = Pattern::exact(seen->filled_text())};
  const std::span<const Item> descriptors = table.at(key).items();
  if (descriptors.empty()) table.at(key).fail("a descriptor is needed here");
  constexpr std::size_t max_descriptors = 256;
  if (descriptors.size() > max_descriptors)
    table.at(key).fail(fmt::format("a view has at most {} descriptors", max_descriptors));
  return view_of(descriptors, is_field);
}

// Empty for a condition that holds from the start.
std::optional<ScreenPattern> screen_of(const Item& context) {
  context.allow({"condition", "elementDescriptors", "visionText", "negateCondition"});
  if (context.at("condition").choice({"element_present", "app_under_test_shown", "always"}) != 0) {
    if (context.flag_at("negateCondition")) context.fail("only element_present can be negated");
    return std::nullopt;
  }
  ScreenPattern screen;
  (context.flag_at("negateCondition") ? screen.lacks : screen.shows).push_back(view_at(context));
  return screen;
}

std::vector<Point> points_of(const Item& coordinates, std::size_t count) {
  std::vector<Point> points;
  re2::StringPiece rest(coordinates.text());
  const RE2 pair(R"(\( *(\d{1,4}) *, *(\d{1,4}) *\))");
  for (Point point; RE2::FindAndConsume(&rest, pair, &point.x, &point.y);) points.push_back(point);
  if (points.size() != count)
    coordinates.fail(fmt::format("{} points are needed, as in \"(10,20)->(30,40)\"", count));
  return points;
}

class ScriptReader {
 public:
  explicit ScriptReader(const Reading& reading) : reading_(reading), rules_(reading.config.rules) {}

  Steps read() {
    const std::string text = replaced(strict_json(reading_.allowance.read(reading_.path)),
                                      "__%APP_PACKAGE_NAME%__", reading_.context.manifest.package);
    const Item root = parse_json(text, reading_.path, reading_.allowance);
    if (root.kind != Item::Kind::list) root.fail("a Robo script is a list of actions");
    Steps start;
    for (const Item& item : root.items()) {
      if (item.find("eventType") != nullptr) {
        add_action(item, {}, start);
      } else {
        add_script(item, start);
      }
    }
    return start;
  }

 private:
  void add_script(const Item& script, Steps& start) {
    script.allow({"actions", "id", "description", "crawlStage", "priority", "maxNumberOfRuns",
                  "contextDescriptor", "eventType"});
    if (const Item* stage = script.find("crawlStage")) stage->choice({"crawl", "pre_crawl"});
    const Item* context = script.find("contextDescriptor");
    Reaction reaction{.screen = context == nullptr ? std::nullopt : screen_of(*context)};
    const ScreenPattern screen = reaction.screen.value_or(ScreenPattern());
    for (const Item& action : script.at("actions").items())
      add_action(action, screen, reaction.screen ? reaction.steps : start);
    if (reaction.steps.empty()) return;
    reaction.name = fmt::format("{} (steps on {})", script.place, screen.words());
    if (const Item* runs = script.find("maxNumberOfRuns"))
      reaction.times = runs->integer(1, INT32_MAX);
    rules_.reactions.push_back(std::move(reaction));
  }

  // Only those commands that stand for something that a person does.
  void add_command(const Item& item, Steps& steps) {
    const std::string& command = item.text();
    const auto add = [&](Event event) {
      steps.push_back({.origin = item.place, .event = std::move(event)});
    };
    int number = 0;
    std::string word;
    Point from;
    Point to;
    Intent intent;
    if (RE2::FullMatch(command, R"(input keyevent (\d{1,3}))", &number)) {
      add(Event::press(number));
    } else if (RE2::FullMatch(command,
                              R"(input swipe (\d{1,4}) (\d{1,4}) (\d{1,4}) (\d{1,4}) (\d+))",
                              &from.x, &from.y, &to.x, &to.y, &number)) {
      const EventKind slow = from == to ? EventKind::long_press : EventKind::scroll;
      add({.kind = number < slow_swipe_millis ? EventKind::swipe : slow, .points = {from, to}});
    } else if (RE2::FullMatch(command, R"(am start -n \S+/(\S+) -a (\S+)(?: -d (\S+))?)",
                              &intent.component, &intent.action, &intent.data)) {
      add({.kind = EventKind::intent, .intent = intent});
    } else if (RE2::FullMatch(command, R"(settings put system user_rotation ([0-3]))", &number)) {
      add(Event::configure({.landscape = number % 2 == 1}));
    } else if (RE2::FullMatch(command, "cmd uimode night (yes|no)", &word)) {
      add(Event::configure({.dark = word == "yes"}));
    } else if (RE2::FullMatch(command, R"(am (kill|force-stop) \S+)")) {
      add(Event::kill());
    } else if (RE2::FullMatch(command, R"(am start -a \S+\.MAIN -c \S+\.LAUNCHER -n \S+)")) {
      add(Event::launch());
    } else if (RE2::FullMatch(command, R"(pm grant \S+ (\S+))", &word)) {
      std::ranges::copy(permissions_named(word, reading_.context.manifest, item.place),
                        std::back_inserter(reading_.config.granted));
    } else if (!RE2::FullMatch(command, "settings put system accelerometer_rotation 0") &&
               !(steps.empty() && RE2::FullMatch(command, R"(pm clear \S+)"))) {
      item.fail("there is no shell to run this command in");
    }
  }

  static void add_touch(const Item& action, const std::string& type, ScriptStep& step) {
    const auto point_at = [&](const char* x, const char* y, int most) {
      return Point{action.at(x).integer(0, most), action.at(y).integer(0, most)};
    };
    step.event.kind = type == "VIEW_LONG_CLICKED" ? EventKind::long_press : EventKind::tap;
    if (type == "POINT_TAP") {
      step.event.points = {point_at("pointTapXCoordinate", "pointTapYCoordinate", max_flow_number)};
    } else if (type == "ONE_POINT_GESTURE") {
      step.event = {.kind = action.flag_at("dragAndDrop") ? EventKind::drag : EventKind::swipe,
                    .points = points_of(action.at("coordinates"), 2)};
    } else if (type == "TWO_POINT_GESTURE") {
      step.event = {.kind = EventKind::pinch, .points = points_of(action.at("coordinates"), 4)};
    } else {
      step.view = view_at(action);
      step.in_percent = true;
    }
    if (type == "POINT_TAP_ELEMENT")
      step.event.points = {point_at("pointTapXPercent", "pointTapYPercent", 100)};
    if (type != "VIEW_SWIPED") return;
    // The finger's direction, and so the opposite of that in which more is shown.
    using enum Direction;
    constexpr std::array shown{down, up, right, left, down, up};
    step.event = {
        .kind = EventKind::scroll,
        .direction = shown.at(action.at("swipeDirection")
                                  .choice({"Up", "Down", "Left", "Right", "Forward", "Backward"}))};
  }

  static void add_check(const Item& action, const std::string& type, ScriptStep& step) {
    step.kind = ScriptStep::Kind::expect;
    if (type == "WAIT_FOR_ELEMENT") {
      step.view = view_at(action);
      step.timeout_millis =
          static_cast<std::uint32_t>(action.at("delayTime").integer(0, max_flow_millis));
    } else if (type == "ELEMENT_SCROLL_INTO_VIEW") {
      step.kind = ScriptStep::Kind::scroll_to;
      step.view = view_at(action, "childElementDescriptors");
    } else {
      const std::optional<ScreenPattern> screen = screen_of(action.at("contextDescriptor"));
      if (!screen) action.fail("only element_present can be asserted");
      if (screen->shows.empty()) step.kind = ScriptStep::Kind::expect_absent;
      step.view = (screen->shows.empty() ? screen->lacks : screen->shows).front();
    }
  }

  void add_action(const Item& action, const ScreenPattern& screen, Steps& steps) {
    action.allow({"eventType",
                  "elementDescriptors",
                  "childElementDescriptors",
                  "contextDescriptor",
                  "replacementText",
                  "visionText",
                  "delayTime",
                  "swipeDirection",
                  "pointTapXCoordinate",
                  "pointTapYCoordinate",
                  "pointTapXPercent",
                  "pointTapYPercent",
                  "coordinates",
                  "dragAndDrop",
                  "command",
                  "optional",
                  "description",
                  "timestamp",
                  "actionCode",
                  "canScrollTo",
                  "requestedPermissions",
                  "screenshotName",
                  "matchIndex",
                  "expectedOutputRegex"});
    const Item::Words types{"VIEW_CLICKED",
                            "VIEW_LONG_CLICKED",
                            "LIST_ITEM_CLICKED",
                            "POINT_TAP",
                            "POINT_TAP_ELEMENT",
                            "ONE_POINT_GESTURE",
                            "TWO_POINT_GESTURE",
                            "VIEW_SWIPED",
                            "VIEW_TEXT_CHANGED",
                            "ENTER_TEXT",
                            "PRESSED_EDITOR_ACTION",
                            "PRESSED_BACK",
                            "PRESSED_BACK_EMULATOR_28",
                            "GO_HOME",
                            "WAIT",
                            "DELAYED_MESSAGE_POSTED",
                            "WAIT_FOR_ELEMENT",
                            "ELEMENT_SCROLL_INTO_VIEW",
                            "ASSERTION",
                            "ADB_SHELL_COMMAND",
                            "ELEMENT_IGNORED",
                            "ALL_ELEMENTS_IGNORED",
                            "PERMISSIONS_REQUEST",
                            "TAKE_SCREENSHOT",
                            "DISABLE_KEYBOARD"};
    const std::string type(types.begin()[action.at("eventType").choice(types)]);
    if (type == "ADB_SHELL_COMMAND") add_command(action.at("command"), steps);
    // Each such rule has a copy of the screen.
    if (type.ends_with("_IGNORED")) reading_.allowance.spend(action.place, screen.words().size());
    if (type == "ELEMENT_IGNORED") {
      const ViewPattern view = view_at(action);
      rules_.kept_views.push_back(
          {fmt::format("{} (keep out of {})", action.place, view.words()), view, screen});
    }
    if (type == "ALL_ELEMENTS_IGNORED") {
      if (screen.shows.empty()) action.fail("this needs the condition element_present");
      rules_.kept_screens.push_back(
          {fmt::format("{} (keep out of {})", action.place, screen.words()), screen});
    }
    if (type.ends_with("_IGNORED") || type == "ADB_SHELL_COMMAND" || type == "TAKE_SCREENSHOT" ||
        type == "DISABLE_KEYBOARD")
      return;

    ScriptStep& step = steps.emplace_back(
        ScriptStep{.origin = action.place, .optional = action.flag_at("optional")});
    if (type == "VIEW_TEXT_CHANGED" || type == "ENTER_TEXT") {
      step.event = {.kind = EventKind::type, .text = action.at("replacementText").text()};
      if (type == "VIEW_TEXT_CHANGED") step.view = view_at(action, "elementDescriptors", true);
    } else if (type == "PRESSED_EDITOR_ACTION") {
      step.event.kind = EventKind::submit;
    } else if (type.starts_with("PRESSED_BACK") || type == "GO_HOME") {
      step.event = Event::press(type == "GO_HOME" ? keycode::home : keycode::back);
    } else if (type == "WAIT" || type == "DELAYED_MESSAGE_POSTED") {
      step.event = Event::wait(
          static_cast<std::uint32_t>(action.at("delayTime").integer(0, max_flow_millis)));
    } else if (type == "PERMISSIONS_REQUEST") {
      step.event = Event::accept();
    } else if (type == "WAIT_FOR_ELEMENT" || type == "ELEMENT_SCROLL_INTO_VIEW" ||
               type == "ASSERTION") {
      add_check(action, type, step);
    } else {
      add_touch(action, type, step);
    }
    if (const Item* index = action.find("matchIndex"); index != nullptr && step.view)
      step.view->index = static_cast<std::size_t>(index->integer(0, max_flow_number));
  }

  const Reading& reading_;
  Rules& rules_;
};

}  // namespace

std::vector<ScriptStep> read_robo(const Reading& reading) { return ScriptReader(reading).read(); }

}  // namespace capuchin
