#include "search/input/counterparts.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "screen/selector.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

using Ways = std::vector<std::vector<Event>>;

constexpr std::size_t max_ways = 12;

enum class Cause : std::uint8_t {
  unknown,
  tap,
  touch,
  long_press,
  menu_item,
  key,
  back,
  menu,
  search,
  submit,
  typing,
  pausing,
  leaving,
  remaking,
  memory,
  broadcast,
  sensor,
};

// A name stands for all that begin with it. The first that fits counts.
constexpr auto causes = std::to_array<std::pair<std::string_view, Cause>>({
    {"afterTextChanged", Cause::typing},
    {"beforeTextChanged", Cause::typing},
    {"dispatchKeyEvent", Cause::key},
    {"dispatchTouchEvent", Cause::touch},
    {"onBackPressed", Cause::back},
    {"onCheckedChanged", Cause::tap},
    {"onClick", Cause::tap},
    {"onConfigurationChanged", Cause::remaking},
    {"onCreateContextMenu", Cause::long_press},
    {"onCreateOptionsMenu", Cause::menu},
    {"onDestroy", Cause::remaking},
    {"onEditorAction", Cause::submit},
    {"onItemClick", Cause::tap},
    {"onItemLongClick", Cause::long_press},
    {"onKey", Cause::key},
    {"onListItemClick", Cause::tap},
    {"onLongClick", Cause::long_press},
    {"onLowMemory", Cause::memory},
    {"onMenuItem", Cause::menu_item},
    {"onOptionsItemSelected", Cause::menu_item},
    {"onPause", Cause::pausing},
    {"onPreferenceClick", Cause::tap},
    {"onPreferenceTreeClick", Cause::tap},
    {"onPrepareOptionsMenu", Cause::menu},
    {"onQueryText", Cause::typing},
    {"onReceive", Cause::broadcast},
    {"onRestart", Cause::leaving},
    {"onRestoreInstanceState", Cause::remaking},
    {"onSaveInstanceState", Cause::leaving},
    {"onSearchRequested", Cause::search},
    {"onSensorChanged", Cause::sensor},
    {"onStopTrackingTouch", Cause::tap},
    {"onStop", Cause::leaving},
    {"onTextChanged", Cause::typing},
    {"onTouch", Cause::touch},
    {"onTrimMemory", Cause::memory},
    {"onUserLeaveHint", Cause::leaving},
});

Cause cause_of(const Call& call) {
  for (const auto& [name, cause] : causes) {
    if (call.method.starts_with(name)) return cause;
  }
  // A layout's handler, or a listener of Compose's.
  const bool is_action = call.descriptor == "(Landroid/view/View;)V" ||
                         (call.method == "invoke" && call.descriptor.starts_with("()"));
  return is_action ? Cause::tap : Cause::unknown;
}

// The first value whose place ends so.
std::optional<std::string> text_at(const Call& call, std::string_view ending) {
  for (const auto& [place, value] : call.values) {
    if (place.ends_with(ending)) return value;
  }
  return std::nullopt;
}

template <typename Number>
std::optional<Number> number_at(const Call& call, std::string_view ending) {
  const std::string text = text_at(call, ending).value_or("");
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

class Finder {
 public:
  Finder(const Event& event, const Screen& screen)
      : call_(event.call),
        screen_(screen),
        target_(event.target ? find(*event.target, screen, event.kind) : std::nullopt) {}

  Ways ways() const {
    switch (cause_of(call_)) {
      case Cause::tap:
        return after_typing(on_nodes(EventKind::tap, Node::clickable));
      case Cause::menu_item:
        return on_nodes(EventKind::tap, Node::clickable);
      case Cause::touch:
        return touches();
      case Cause::long_press:
        return on_nodes(EventKind::long_press, Node::long_clickable);
      case Cause::key:
        return key();
      case Cause::back:
        return {{Event::press(keycode::back)}};
      case Cause::menu:
        return {{Event::press(keycode::menu)}};
      case Cause::search:
        return {{Event::press(keycode::search)}};
      case Cause::submit:
        return submissions();
      case Cause::typing:
        return typing(call_.values.contains("1") ? call_.values.at("1") : "1");
      case Cause::pausing:
        return {{{.kind = EventKind::pause}}};
      case Cause::leaving:
        return {{{.kind = EventKind::restart}}};
      case Cause::remaking:
        return {{{.kind = EventKind::relaunch}}};
      case Cause::memory:
        return memory_pressure();
      case Cause::broadcast:
        return broadcast();
      case Cause::sensor:
        return sensor();
      case Cause::unknown:
        break;
    }
    return {};
  }

 private:
  // First on the target and what it holds, such as a list's rows, and then on the others.
  Ways on_nodes(EventKind kind, std::uint32_t flags) const {
    std::vector<NodeRef> nodes;
    for (std::size_t window = 0; window < screen_.windows.size(); ++window) {
      const Window& shown = screen_.windows[window];
      for (std::size_t node = 0; shown.touchable && node < shown.nodes.size(); ++node) {
        if (shown.nodes[node].has(flags)) nodes.push_back({window, node});
      }
    }
    std::ranges::stable_partition(nodes, [this](NodeRef each) {
      return target_ && target_->window == each.window &&
             (each == target_ ||
              is_descendant(screen_.windows[each.window], each.node, target_->node));
    });
    Ways ways;
    for (const NodeRef node : std::span(nodes).first(std::min(nodes.size(), max_ways)))
      ways.push_back({{.kind = kind, .target = selector_of(screen_, node, kind)}});
    return ways;
  }

  Ways typing(const std::string& text) const {
    Ways ways = on_nodes(EventKind::type, Node::editable);
    for (std::vector<Event>& way : ways) way.front().text = text;
    return ways;
  }

  // The call may have put a text into a field for the listener to find.
  Ways after_typing(const Ways& presses) const {
    const std::optional<std::string> text = text_at(call_, "getText()");
    if (!text) return presses;
    Ways ways;
    for (const std::vector<Event>& press : presses) {
      for (const std::vector<Event>& typed : typing(*text))
        ways.push_back({typed.front(), press.front()});
    }
    ways.resize(std::min(ways.size(), max_ways));
    return ways;
  }

  Ways submissions() const {
    Ways ways = typing(text_at(call_, "getText()").value_or("1"));
    for (std::vector<Event>& way : ways) way.push_back({.kind = EventKind::submit});
    return ways;
  }

  Ways touches() const {
    Ways ways = on_nodes(EventKind::tap, Node::handles_touch | Node::clickable);
    const auto x = number_at<float>(call_, "getX()");
    const auto y = number_at<float>(call_, "getY()");
    for (std::vector<Event>& way : ways) {
      const Rect bounds = way.front().target.value().bounds;
      Point point = bounds.at_percent(50, 50);
      if (x && *x >= 0 && *x < static_cast<float>(bounds.width()))
        point.x = bounds.left + static_cast<int>(*x);
      if (y && *y >= 0 && *y < static_cast<float>(bounds.height()))
        point.y = bounds.top + static_cast<int>(*y);
      way.front().points = {point};
    }
    return ways;
  }

  Ways key() const {
    std::optional<int> code = number_at<int>(call_, "getKeyCode()");
    if (!code) code = number_at<int>(call_, call_.descriptor.starts_with("(I") ? "1" : "2");
    using namespace keycode;
    const std::array never_delivered{0, home, end_call, power, sleep, soft_sleep};
    if (!code || *code < 0 || *code > last || std::ranges::count(never_delivered, *code) > 0)
      return {};
    return {{Event::press(*code)}};
  }

  Ways memory_pressure() const {
    const std::optional<int> given = call_.guessed ? std::nullopt : number_at<int>(call_, "1");
    Ways ways;
    for (const int level : trim_level::all) {
      const bool is_usual = level == trim_level::running_critical || level == trim_level::complete;
      if (!is_usual && given != level) continue;
      ways.emplace_back();
      if (level >= trim_level::ui_hidden) ways.back().push_back(Event::press(keycode::home));
      ways.back().push_back({.kind = EventKind::trim_memory, .number = level});
    }
    return ways;
  }

  Ways broadcast() const {
    Ways ways;
    for (const std::string& action : screen_.broadcasts) {
      if (call_.intent.action.empty() || action == call_.intent.action)
        ways.push_back({{.kind = EventKind::intent, .intent = {action}}});
    }
    return ways;
  }

  Ways sensor() const {
    constexpr int accelerometer = 1;
    Event event{.kind = EventKind::sensor,
                .number = number_at<int>(call_, "getType()").value_or(accelerometer)};
    for (const char* place : {"values.[0]", "values.[1]", "values.[2]"})
      event.reading.push_back(number_at<float>(call_, place).value_or(0));
    return {{event}};
  }

  const Call& call_;
  const Screen& screen_;
  std::optional<NodeRef> target_;
};

}  // namespace

std::vector<Event> lead_in_for(const Call& call) {
  if (cause_of(call) != Cause::menu_item) return {};
  return {Event::press(keycode::menu)};
}

std::vector<std::vector<Event>> counterparts_of(const Event& call, const Screen& screen) {
  return Finder(call, screen).ways();
}

bool has_counterparts(const Event& call) { return cause_of(call.call) != Cause::unknown; }

}  // namespace capuchin
