#include "device/adb/phone_commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.h"

namespace capuchin {
namespace {

constexpr int long_press_millis = 1000;

PhoneCommand launching(const std::string& package, const Entry& entry) {
  const std::string component = package + "/" + entry.component;
  if (entry.kind == EntryKind::service) return {"am", "startservice", "-n", component};
  if (entry.kind == EntryKind::receiver) return {"am", "broadcast", "-n", component};
  return {
      "am", "start",  "-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER",
      "-n", component};
}

PhoneCommand pressing(int code) { return {"input", "keyevent", std::to_string(code)}; }

PhoneCommand stroke(const char* kind, Point from, Point to, int millis) {
  PhoneCommand command{"input", kind};
  for (const int number : {from.x, from.y, to.x, to.y, millis})
    command.push_back(std::to_string(number));
  return command;
}

PhoneCommands changing(const SettingsChange& change) {
  if (change.locale || change.sd_card) return {};
  PhoneCommands commands;
  if (change.landscape) {
    commands.push_back({"settings", "put", "system", "accelerometer_rotation", "0"});
    commands.push_back(
        {"settings", "put", "system", "user_rotation", *change.landscape ? "1" : "0"});
  }
  if (change.dark) commands.push_back({"cmd", "uimode", "night", *change.dark ? "yes" : "no"});
  if (change.font_percent)
    commands.push_back({"settings", "put", "system", "font_scale",
                        fmt::format("{}", *change.font_percent / 100.0)});
  if (change.network) {
    commands.push_back({"svc", "wifi", change.network == NetworkKind::wifi ? "enable" : "disable"});
    commands.push_back(
        {"svc", "data", change.network == NetworkKind::mobile ? "enable" : "disable"});
  }
  if (change.do_not_disturb)
    commands.push_back({"cmd", "notification", "set_dnd", *change.do_not_disturb ? "on" : "off"});
  return commands;
}

// Empty for a type that `am` has no option for.
PhoneCommand option_for(const Extra& extra) {
  const auto known = std::ranges::find(extra_options, extra.type, &ExtraOption::type);
  if (known == extra_options.end()) return {};
  std::vector<std::string> values;
  values.reserve(extra.items.size());
  for (const Extra& item : extra.items) values.push_back(replaced(item.value, ",", "\\,"));
  return {std::string(known->option), extra.key,
          values.empty() ? extra.value : fmt::format("{}", fmt::join(values, ","))};
}

}  // namespace

std::optional<Point> spot_of(const Event& event) {
  if (!event.points.empty()) return event.points.front();
  if (!event.target || event.target->bounds.empty()) return std::nullopt;
  return event.target->bounds.at_percent(50, 50);
}

PhoneCommands commands_to_start(const std::string& package, const Sequence& sequence) {
  PhoneCommands commands{{"pm", "clear", package}};
  for (const std::string& permission : sequence.device.provisions.granted)
    commands.push_back({"pm", "grant", package, permission});
  commands.push_back(launching(package, sequence.entry));
  return commands;
}

PhoneCommands commands_for(const Event& event, const std::string& package, const Entry& entry) {
  using enum EventKind;
  const std::optional<Point> spot = spot_of(event);
  const std::vector<Point>& points = event.points;
  if (event.kind == tap && spot)
    return {{"input", "tap", std::to_string(spot->x), std::to_string(spot->y)}};
  if (event.kind == long_press && spot) return {stroke("swipe", *spot, *spot, long_press_millis)};
  if ((event.kind == scroll || event.kind == swipe) && points.size() >= 2)
    return {stroke("swipe", points.front(), points.back(),
                   event.kind == scroll ? slow_stroke_millis : quick_stroke_millis)};
  if (event.kind == drag)
    return {stroke("draganddrop", points.front(), points.back(), slow_stroke_millis)};
  if (event.kind == key) return {pressing(event.key)};
  if (event.kind == submit) return {pressing(keycode::enter)};
  if (event.kind == launch) return {launching(package, entry)};
  if (event.kind == kill) return {pressing(keycode::home), {"am", "kill", package}};
  if (event.kind == trim_memory)
    return {{"am", "send-trim-memory", package, std::to_string(event.number)}};
  if (event.kind == configure) return changing(event.change);
  const PhoneCommand sending =
      event.kind == intent ? command_to_send(event.intent, package) : PhoneCommand();
  return sending.empty() ? PhoneCommands() : PhoneCommands{sending};
}

// Only the system may send its broadcasts, and the sample file of a type is not on a phone.
PhoneCommand command_to_send(const Intent& intent, const std::string& package) {
  constexpr std::array verbs{"start", "startservice", "broadcast"};
  const bool needs_sample = !intent.verbatim && !intent.type.empty();
  if (intent.component.empty() || intent.forced || needs_sample ||
      intent.recipient == Recipient::provider)
    return {};
  PhoneCommand command{"am", verbs.at(static_cast<std::size_t>(intent.recipient)), "-n",
                       package + "/" + intent.component};
  if (!intent.action.empty() || intent.blank_action)
    command.insert(command.end(), {"-a", intent.action});
  for (const std::string& category : intent.categories)
    command.insert(command.end(), {"-c", category});
  if (!intent.data.empty()) command.insert(command.end(), {"-d", intent.data});
  if (!intent.type.empty()) command.insert(command.end(), {"-t", intent.type});
  if (intent.flags != 0) command.insert(command.end(), {"-f", fmt::format("{:#x}", intent.flags)});
  for (const Extra& extra : intent.extras) {
    const PhoneCommand option = option_for(extra);
    if (option.empty()) return {};
    command.insert(command.end(), option.begin(), option.end());
  }
  return command;
}

// It reads %s as a space.
PhoneCommand command_to_type(const std::string& text) {
  const bool has_keys =
      std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
  if (!has_keys || text.find("%s") != std::string::npos) return {};
  return {"input", "text", text};
}

PhoneCommand command_to_clear_field(std::size_t letters) {
  constexpr auto move_to_end = "123";
  constexpr auto backspace = "67";
  PhoneCommand command{"input", "keyevent", move_to_end};
  command.insert(command.end(), letters, backspace);
  return command;
}

bool is_plain(const PhoneCommands& commands) {
  const auto is_plain_letter = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("._-/:@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  return std::ranges::all_of(commands, [&](const PhoneCommand& command) {
    return std::ranges::all_of(command, [&](const std::string& word) {
      return !word.empty() && std::ranges::all_of(word, is_plain_letter);
    });
  });
}

std::string shell_line(const PhoneCommand& command) {
  PhoneCommand quoted;
  for (const std::string& word : command)
    quoted.push_back(is_plain({{word}}) ? word : "'" + replaced(word, "'", "'\\''") + "'");
  return joined(quoted);
}

std::string joined(const PhoneCommand& command) {
  return fmt::format("{}", fmt::join(command, " "));
}

}  // namespace capuchin
