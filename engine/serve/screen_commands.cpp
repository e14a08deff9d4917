#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/text.h"
#include "device/adb/drivers/dumps.h"
#include "serve/command.h"

namespace capuchin::serve {
namespace {

constexpr std::uint32_t long_press_millis = 500;
constexpr int fling_millis = 500;

int key_named(std::string name) {
  const std::map<std::string_view, int> keys{{"HOME", keycode::home},
                                             {"BACK", keycode::back},
                                             {"DPAD_UP", keycode::dpad_up},
                                             {"DPAD_DOWN", keycode::dpad_down},
                                             {"DPAD_LEFT", keycode::dpad_left},
                                             {"DPAD_RIGHT", keycode::dpad_right},
                                             {"DPAD_CENTER", keycode::dpad_center},
                                             {"VOLUME_UP", keycode::volume_up},
                                             {"VOLUME_DOWN", keycode::volume_down},
                                             {"TAB", 61},
                                             {"SPACE", 62},
                                             {"ENTER", keycode::enter},
                                             {"DEL", 67},
                                             {"MENU", keycode::menu},
                                             {"SEARCH", keycode::search},
                                             {"ESCAPE", 111},
                                             {"MOVE_END", 123}};
  name = replaced(name, "KEYCODE_", "");
  if (keys.contains(name)) return keys.at(name);
  const double code = number_in(name).value_or(-1);
  if (code >= 0 && code <= keycode::last) return static_cast<int>(code);
  throw Error(fmt::format("the key {} is not known by name; give its number", name));
}

Point next_point(Call& call) { return {call.next_number("x"), call.next_number("y")}; }

Event stroke(Call& call, bool drags) {
  const Point from = next_point(call);
  const Point to = next_point(call);
  const int millis = call.has_more() ? call.next_number("the duration") : 0;
  if (drags) return {.kind = EventKind::drag, .points = {from, to}};
  if (from == to)
    return {
        .kind = std::cmp_less(millis, long_press_millis) ? EventKind::tap : EventKind::long_press,
        .points = {from}};
  return {.kind = millis < fling_millis ? EventKind::swipe : EventKind::scroll,
          .points = {from, to}};
}

void input(Call& call) {
  std::string verb = call.next("the command");
  if (verb == "touchscreen" || verb == "keyboard") verb = call.next("the command");
  if (verb == "tap") {
    call.phone.use({.kind = EventKind::tap, .points = {next_point(call)}});
  } else if (verb == "swipe" || verb == "draganddrop") {
    call.phone.use(stroke(call, verb != "swipe"));
  } else if (verb == "text") {
    call.phone.insert_text(replaced(call.next("the text"), "%s", " "));
  } else if (verb == "keyevent") {
    while (call.has_more()) {
      Event key = Event::press(key_named(call.next("")));
      if (call.has_more()) key.settle_millis = 0;
      call.phone.use(key);
    }
  } else {
    throw Error("Unknown command: " + verb);
  }
}

void screencap(Call& call) {
  const bool is_png = call.flag("-p");
  call.option("-d");
  if (call.has_more()) {
    call.phone.storage().write(call.next(""), call.phone.screenshot());
  } else if (is_png) {
    call.streams.out(call.phone.screenshot());
  } else {
    throw Error("only PNG is written; add -p");
  }
}

void sleep(Call& call) {
  constexpr double longest = 3600;
  const double seconds = number_in(call.next("the time")).value_or(-1);
  if (!(seconds >= 0 && seconds <= longest))
    throw Error("the time must be in seconds, and at most an hour");
  call.phone.use(Event::wait(static_cast<std::uint32_t>(seconds * 1000)));
}

// Of the window with the focus alone, as on a phone.
std::string hierarchy_of(const Screen& raw) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node hierarchy = document.append_child("hierarchy");
  hierarchy.append_attribute("rotation") = raw.width > raw.height ? 1 : 0;
  const auto focused = std::ranges::find_if(raw.windows, &Window::focused);
  std::vector<pugi::xml_node> elements;
  for (const Node& node : focused == raw.windows.end() ? std::vector<Node>() : focused->nodes) {
    pugi::xml_node parent =
        node.parent < 0 ? hierarchy : elements[static_cast<std::size_t>(node.parent)];
    const auto index = std::distance(parent.begin(), parent.end());
    pugi::xml_node element = elements.emplace_back(parent.append_child("node"));
    const auto set = [&](const char* name, const std::string& text) {
      element.append_attribute(name) = printable_lines(text).c_str();
    };
    set("index", std::to_string(index));
    set("text", node.text.empty() ? node.hint : node.text);
    set("resource-id", node.id);
    set("class", node.class_name);
    set("package", raw.activity.substr(0, raw.activity.find('/')));
    set("content-desc", node.description);
    for (const auto& [name, flag] : dumped_flags)
      element.append_attribute(name) =
          std::string_view(name) == "scrollable" ? node.scrolls() : node.has(flag);
    set("bounds", fmt::format("[{},{}][{},{}]", node.bounds.left, node.bounds.top,
                              node.bounds.right, node.bounds.bottom));
    set("hint", node.hint);
  }
  std::ostringstream xml;
  document.save(xml, "", pugi::format_raw);
  return std::move(xml).str();
}

void uiautomator(Call& call) {
  if (call.next("the command") != "dump") throw Error("only dump is known");
  call.drop_flags();
  const std::string path = call.has_more() ? call.next("") : "/sdcard/window_dump.xml";
  std::string xml = hierarchy_of(call.phone.use({}));
  path == "/dev/tty" ? call.streams.out(xml) : call.phone.storage().write(path, std::move(xml));
  call.print("UI hierchary dumped to: {}", path);  // as Android spells it
}

void wm(Call& call) {
  const DeviceSettings& phone = call.phone.hardware();
  const Words words = call.rest();
  if (words == Words{"size"}) {
    call.print("Physical size: {}x{}", phone.width, phone.height);
  } else if (words == Words{"density"}) {
    call.print("Physical density: {}", phone.density);
  } else {
    throw Error("it only tells the size and the density; `capuchin serve --phone` sets the size");
  }
}

}  // namespace

Commands screen_commands() {
  return {{"input", input},
          {"screencap", screencap},
          {"sleep", sleep},
          {"uiautomator", uiautomator},
          {"wm", wm}};
}

}  // namespace capuchin::serve
