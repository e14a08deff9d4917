#include "formats/event_words.h"

#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "formats/names.h"
#include "model/code/app_code.h"
#include "screen/appearance.h"

namespace capuchin {
namespace {

std::string key_name(int key) {
  switch (key) {
    case keycode::home:
      return "Home";
    case keycode::back:
      return "Back";
    case keycode::menu:
      return "Menu";
    case keycode::search:
      return "Search";
    case keycode::enter:
      return "Enter";
    case keycode::dpad_up:
      return "the up arrow";
    case keycode::dpad_down:
      return "the down arrow";
    case keycode::dpad_left:
      return "the left arrow";
    case keycode::dpad_right:
      return "the right arrow";
    case keycode::dpad_center:
      return "the D-pad's centre";
    case keycode::volume_up:
      return "Volume up";
    case keycode::volume_down:
      return "Volume down";
    default:
      return fmt::format("the key with code {}", key);
  }
}

std::string point_text(Point point) { return fmt::format("({}, {})", point.x, point.y); }

std::string ordinal(int number) {
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const bool is_plain = number % 10 > 3 || number % 100 / 10 == 1;
  return fmt::format("{}{}", number,
                     endings.at(is_plain ? 0 : static_cast<std::size_t>(number % 10)));
}

// A step that a person wrote, or that format 1 stored, has no appearance.
std::string unlabelled_text(const Selector& target) {
  std::string text = target.appearance.words;
  if (text.empty()) {
    const std::string_view role = role_of_class(target.class_name);
    text = fmt::format("the {}{}", target.index > 0 ? ordinal(target.index + 1) + " " : "",
                       role.empty() ? "view" : role);
  }
  const bool id_tells = target.id.size() > 2 && target.id.find("obfuscated") == std::string::npos;
  return id_tells ? fmt::format("{} (#{})", text, target.id) : text;
}

std::string target_text(const Selector& target) {
  std::string text = fmt::format("\"{}\"", target.label);
  if (target.label.empty()) {
    text = unlabelled_text(target);
  } else if (target.index > 0 && target.row.empty()) {
    text = fmt::format("the {} {}", ordinal(target.index + 1), text);
  }
  if (!target.row.empty()) text += fmt::format(" in the row \"{}\"", target.row);
  if (target.window == WindowKind::dialog) text += " in the dialog";
  if (target.window == WindowKind::popup) text += " in the menu";
  return text;
}

std::string press_text(const Event& event) {
  if (!event.target) return "at " + point_text(event.points.at(0));
  // The spot may matter in a view that has no name.
  const bool anonymous = event.target->label.empty() && !event.points.empty();
  return target_text(*event.target) + (anonymous ? ", at " + point_text(event.points.front()) : "");
}

std::string change_text(const SettingsChange& change) {
  std::vector<std::string> parts;
  if (change.landscape) parts.emplace_back(*change.landscape ? "landscape" : "portrait");
  if (change.dark) parts.emplace_back(*change.dark ? "the dark theme" : "the light theme");
  if (change.locale) parts.push_back("the language " + *change.locale);
  if (change.font_percent) parts.push_back(fmt::format("a font size of {}%", *change.font_percent));
  if (change.network) {
    parts.emplace_back(change.network == NetworkKind::none   ? "no network"
                       : change.network == NetworkKind::wifi ? "Wi-Fi"
                                                             : "mobile data");
  }
  if (change.sd_card && parts.empty())
    return *change.sd_card ? "Put an SD card in" : "Take the SD card out";
  if (change.sd_card) parts.emplace_back(*change.sd_card ? "an SD card" : "no SD card");
  if (change.do_not_disturb && parts.empty())
    return *change.do_not_disturb ? "Turn Do Not Disturb on" : "Turn Do Not Disturb off";
  if (change.do_not_disturb)
    parts.emplace_back(*change.do_not_disturb ? "Do Not Disturb" : "no Do Not Disturb");
  const bool only_turns = change.landscape && parts.size() == 1;
  return fmt::format("{} to {}", only_turns ? "Rotate" : "Switch", fmt::join(parts, " and "));
}

std::string typed_text(const std::string& text) {
  constexpr std::size_t longest = 80;
  if (text.size() <= longest) return fmt::format("\"{}\"", text);
  return fmt::format("\"{}...\" ({} bytes)", text_prefix(text, longest / 4), text.size());
}

std::string extras_text(const std::vector<Extra>& extras) {
  std::vector<std::string> parts;
  for (const Extra& extra : extras) {
    std::string value = extra.type == "String" ? typed_text(extra.value) : extra.value;
    if (extra.type.ends_with("able"))
      value = "a " + (extra.value.empty() ? extra.type : std::string(simple_name(extra.value)));
    if (!extra.items.empty() || extra.type == "Bundle")
      value += "{" + extras_text(extra.items) + "}";
    parts.push_back(extra.type == "parcel" ? "the extras that the app once sent"
                    : extra.key.empty()    ? value
                                           : extra.key + " = " + value);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string intent_text(const Intent& intent) {
  if (intent.component.empty()) return "Let the system broadcast " + intent.action;
  return fmt::format("{}, send {}", intent.forced ? "From inside the app" : "From another app",
                     plain_words(intent));
}

std::string call_text(const Event& event) {
  const Call& call = event.call;
  const std::string input = plain_words(PathInput{call.values, call.intent});
  return fmt::format("Call {}.{}{}{}{}", simple_name(call.class_name), call.method,
                     event.target ? " for " + target_text(*event.target) : "",
                     input.empty() ? "" : " with ", input);
}

std::string notification_text(const Event& event) {
  const std::string button = event.number > 0 ? fmt::format("button {} of ", event.number) : "";
  return fmt::format("Tap {}the notification \"{}\"", button, event.text);
}

std::string fault_text(const std::string& endpoint, const Fault& fault) {
  const std::string request = endpoint == all_endpoints ? "every request" : endpoint;
  const auto answers = [&](const std::string& how) {
    return fmt::format("The server answers {} {}", request, how);
  };
  const std::string place = fault.field.empty() ? "" : " at " + fault.field;
  switch (fault.kind) {
    case Fault::Kind::status:
      return answers(fmt::format("with {}", fault.status));
    case Fault::Kind::unreachable:
      return fmt::format("The connection breaks at {}", request);
    case Fault::Kind::offline:
      return "The phone has no network";
    case Fault::Kind::timeout:
      return fmt::format("The server never answers {}", request);
    case Fault::Kind::cut_body:
      return answers("with a body that breaks off");
    case Fault::Kind::portal:
      return fmt::format("A network's sign-in page answers {}", request);
    case Fault::Kind::slow:
      return answers(fmt::format("after {} s", slow_answer_millis / 1000));
    case Fault::Kind::overtaken:
      return answers(fmt::format("after {} s, and then at once", slow_answer_millis / 1000));
    case Fault::Kind::empty_list:
      return answers("with an empty list" + place);
    case Fault::Kind::value:
      return answers(fmt::format("with {}{}", text_prefix(fault.value, 60), place));
    case Fault::Kind::omission:
      return answers("without " + fault.field);
    case Fault::Kind::none:
      break;
  }
  return answers("as usual again");
}

std::string action_text(const Event& event) {
  const std::string target = event.target ? target_text(*event.target) : "the screen";
  switch (event.kind) {
    case EventKind::tap:
      return "Tap " + press_text(event);
    case EventKind::long_press:
      return "Long-press " + press_text(event);
    case EventKind::scroll:
      return fmt::format("Scroll {} in {}", name_of(event.direction), target);
    case EventKind::swipe:
      return fmt::format("Swipe from {} to {} on {}", point_text(event.points.at(0)),
                         point_text(event.points.back()), target);
    case EventKind::pinch:
      return fmt::format("Pinch from {} and {} to {} and {}", point_text(event.points.at(0)),
                         point_text(event.points.at(2)), point_text(event.points.at(1)),
                         point_text(event.points.at(3)));
    case EventKind::type:
      return event.text.empty() ? "Clear " + target
                                : fmt::format("Type {} into {}", typed_text(event.text), target);
    case EventKind::key:
      return "Press " + key_name(event.key);
    case EventKind::trackball:
      return event.click ? "Roll and press the trackball" : "Roll the trackball";
    case EventKind::launch:
      return "Open the app again";
    case EventKind::accept:
      return "Allow or complete what the app asked for";
    case EventKind::configure:
      return change_text(event.change);
    case EventKind::kill:
      return "Press Home, and let Android end the app's process";
    case EventKind::drag:
      return fmt::format("Hold {} at {}, and drag to {}", target, point_text(event.points.at(0)),
                         point_text(event.points.back()));
    case EventKind::double_tap:
      return "Double-tap " + press_text(event);
    case EventKind::two_fingers:
      return fmt::format("With two fingers at once, tap {} at {}, and {}", target,
                         point_text(event.points.at(0)), point_text(event.points.at(1)));
    case EventKind::submit:
      return "Press the keyboard's action key";
    case EventKind::pause:
      return "Open the assistant over the app, and close it";
    case EventKind::notification:
      return notification_text(event);
    case EventKind::intent:
      return intent_text(event.intent);
    case EventKind::trim_memory:
      return fmt::format("Let Android ask for memory back, at level {}", event.number);
    case EventKind::sensor:
      return fmt::format("Let the sensor of type {} read {}", event.number,
                         fmt::join(event.reading, ", "));
    case EventKind::call:
      return call_text(event);
    case EventKind::pick:
      return fmt::format("Turn {} to {}", target, event.number);
    case EventKind::select:
      return fmt::format("Scroll {} to position {}", target, event.number);
    case EventKind::restart:
      return "Leave the app, and return";
    case EventKind::relaunch:
      return "Rotate the phone, and rotate it back";
    case EventKind::server:
      return fault_text(event.text, event.fault);
    case EventKind::wait:
      break;
  }
  return "Wait";
}

}  // namespace

std::string plain_words(const Event& event) {
  std::string text = action_text(event) + (event.approximate ? " (by calling its handler)" : "");
  if (event.inserted) text.insert(0, "(inserted) ");
  if (!event.settle_millis) return text;
  return fmt::format("{}{} {:g} s", text, event.kind == EventKind::wait ? "" : ", and go on after",
                     *event.settle_millis / 1000.0);
}

std::string plain_words(const Intent& intent) {
  std::vector<std::string> parts = intent.categories;
  if (intent.blank_action) parts.emplace_back("an empty action");
  if (!intent.data.empty()) parts.push_back(intent.data);
  if (!intent.type.empty())
    parts.push_back((intent.verbatim ? "the type " : "a sample of type ") + intent.type);
  if (!intent.extras.empty()) parts.push_back(extras_text(intent.extras));
  const std::string action = !intent.action.empty() ? intent.action
                             : parts.empty()        ? "an empty intent"
                                                    : "an intent";
  return fmt::format("{} to {}{}{}", action, intent.component, parts.empty() ? "" : " with ",
                     fmt::join(parts, " and "));
}

std::string plain_words(const PathInput& input) {
  std::vector<std::string> parts;
  for (const auto& [place, value] : input.values) {
    const std::string name = place.starts_with(receiver_place) ? place : "#" + place;
    parts.push_back(name.ends_with('?') ? name.substr(0, name.size() - 1) + " = null"
                                        : name + " = " + typed_text(value));
  }
  Intent intent = input.intent;
  intent.component = "it";
  if (input.intent != Intent()) parts.push_back(plain_words(intent));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace capuchin
