#include "report/plain_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.h"
#include "device/adb/phone_commands.h"
#include "model/app_code.h"
#include "model/appearance.h"
#include "oracle/crash_oracle.h"
#include "oracle/loss_oracle.h"
#include "oracle/rare_input.h"
#include "report/names.h"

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
    constexpr std::array networks{"no network", "Wi-Fi", "mobile data"};
    parts.emplace_back(networks.at(static_cast<std::size_t>(*change.network)));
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

std::string adb_line(const Sequence& sequence, const std::string& package) {
  const auto sends = [](const Event& event) { return !event.intent.component.empty(); };
  if (std::ranges::count_if(sequence.events, sends) != 1) return {};
  PhoneCommand command =
      command_to_send(std::ranges::find_if(sequence.events, sends)->intent, package);
  if (command.empty()) return {};
  // One shell reads it here, and one on the phone.
  for (std::string& word : command) word = shell_word(shell_word(word));
  return "adb shell " + joined(command);
}

std::string plain_words(const Entry& entry) {
  if (entry.reach == Reach::user) return "Open the app";
  return fmt::format("Start the {} {}", name_of(entry.kind), entry.component);
}

std::vector<std::string> peculiarities_of(const DeviceSettings& phone) {
  const DeviceSettings usual;
  std::vector<std::string> parts;
  if (phone.width != usual.width || phone.height != usual.height) {
    constexpr int dpi_of_a_dp = 160;
    parts.push_back(fmt::format("a screen of {}x{} dp", phone.width * dpi_of_a_dp / phone.density,
                                phone.height * dpi_of_a_dp / phone.density));
  }
  if (phone.locale != usual.locale) parts.push_back("the language " + phone.locale);
  if (phone.dark) parts.emplace_back("the dark theme");
  return parts;
}

std::string_view title_of(FindingKind kind) {
  constexpr Names<6> titles{"Crash", "Hang", "Broken assertion", "Data loss", "Logic bug", "Exit"};
  return titles.at(static_cast<std::size_t>(kind));
}

std::string_view verdict_words(const Finding& finding) {
  if (!finding.triaged) return "not checked, since the run ended first";
  if (finding.sequence.has_call())
    return finding.verdict == Verdict::likely
               ? "likely: a direct call with values that the app expects causes it"
               : "unlikely: only a direct call was seen to cause it";
  switch (finding.verdict) {
    case Verdict::confirmed:
      return "confirmed in a fresh process";
    case Verdict::likely:
      if (is_lost_window(finding.symptom.crash))
        return "likely: it replayed, but the app may mean it so";
      return finding.symptom.crash.kind == FindingKind::logic
                 ? "likely: the screens differ, but the app may mean it so"
                 : "likely: it replayed, but not in a fresh process";
    case Verdict::pruned:
    case Verdict::unlikely:
      break;
  }
  return finding.sequence.is_faithful() ? "unlikely: it did not replay"
                                        : "unlikely: it did not replay by touches and keys";
}

std::string standing_words(const Finding& finding) {
  const std::optional<Suppression>& given = finding.suppression;
  if (given && !given->expired)
    return fmt::format("Suppressed until {}: {}", given->until, given->reason);
  if (finding.known) return "Known to the baseline";
  return given ? fmt::format("Its suppression ended on {}: {}", given->until, given->reason) : "";
}

std::string plain_words(const Recheck& recheck) {
  constexpr Names<3> fates{"Still there", "Fixed", "Not checked"};
  return fmt::format("{}: {} {}, {}{}", fates.at(static_cast<std::size_t>(recheck.fate)),
                     name_of(recheck.kind), recheck.id, recheck.exception,
                     recheck.why.empty() ? "" : "; " + recheck.why);
}

std::string plain_words(const Glimpse& screen) {
  constexpr std::size_t max_texts = 20;
  const auto texts = std::span(screen.texts).first(std::min(screen.texts.size(), max_texts));
  if (texts.empty()) return screen.activity;
  return fmt::format("{}, with \"{}\"", screen.activity, fmt::join(texts, "\", \""));
}

std::string steps_text(const Sequence& sequence) {
  std::string text;
  if (const auto needs = peculiarities_of(sequence.device); !needs.empty())
    text = fmt::format("On a phone with {}:\n", fmt::join(needs, " and "));
  if (const std::string_view rare_input = rare_input_in(sequence); !rare_input.empty())
    text += fmt::format("With {}:\n", rare_input);
  text += plain_words(sequence.entry) + (sequence.events.empty() ? ".\n" : ", then:\n");
  for (std::size_t step = 0; step < sequence.events.size(); ++step)
    text += fmt::format("{}. {}\n", step + 1, printable(plain_words(sequence.events[step])));
  return text;
}

std::string stack_text(const Crash& crash) {
  std::string text;
  for (const Thrown& thrown : crash.chain) {
    text += fmt::format("{}{}{}{}\n", text.empty() ? "" : "Caused by: ", thrown.class_name,
                        thrown.message.empty() ? "" : ": ", thrown.message);
    for (const StackFrame& frame : thrown.frames) text += "\tat " + frame_text(frame) + "\n";
  }
  return text;
}

std::string calls_share(const Coverage& coverage) {
  if (!coverage.by_calls_alone) return {};
  return fmt::format("Direct calls alone reached {} of the {} covered {}.",
                     coverage.by_calls_alone->finest().covered, coverage.own.finest().covered,
                     coverage.own.finest_unit());
}

std::string tally(const Report& report) {
  std::array<std::size_t, 6> of_kind{};
  std::size_t pruned = 0;
  std::size_t speculative = 0;
  std::size_t confirmed = 0;
  for (const Finding& finding : report.findings) {
    if (finding.verdict == Verdict::pruned || finding.sequence.is_forced()) {
      ++(finding.verdict == Verdict::pruned ? pruned : speculative);
      continue;
    }
    ++of_kind.at(static_cast<std::size_t>(finding.symptom.crash.kind));
    confirmed += finding.verdict == Verdict::confirmed ? 1 : 0;
  }
  std::vector<std::string> others;
  if (pruned > 0) others.push_back(fmt::format("{} that no user can cause", pruned));
  if (speculative > 0)
    others.push_back(
        fmt::format("{} that only a forced intent or a direct call caused", speculative));
  const std::string apart =
      others.empty() ? "" : fmt::format(", apart from {},", fmt::join(others, " and "));
  if (report.findings.size() == pruned + speculative) return "Found no crash" + apart;
  const auto [crashes, hangs, assertions, losses, logic_bugs, exits] = of_kind;
  std::vector<std::string> parts;
  if (crashes > 0) parts.push_back(fmt::format("{} crash{}", crashes, crashes == 1 ? "" : "es"));
  if (hangs > 0) parts.push_back(counted(hangs, "hang"));
  if (assertions > 0) parts.push_back(counted(assertions, "broken assertion"));
  if (losses > 0) parts.push_back(counted(losses, "case") + " of data loss");
  if (logic_bugs > 0) parts.push_back(counted(logic_bugs, "logic bug"));
  if (exits > 0) parts.push_back(counted(exits, "exit"));
  return fmt::format("Found {} ({} confirmed){}", fmt::join(parts, " and "), confirmed, apart);
}

std::string headline(const Symptom& symptom) {
  if (symptom.message.empty()) return symptom.exception;
  const std::string_view start = text_prefix(symptom.message, 200);
  return fmt::format("{}: {}{}", symptom.exception, start,
                     start.size() < symptom.message.size() ? "..." : "");
}

}  // namespace capuchin
