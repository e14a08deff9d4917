#include "campaign/first_screen.h"

#include <array>
#include <span>
#include <utility>

#include "explore/screen_state.h"
#include "explore/splash.h"
#include "oracle/crash_oracle.h"

namespace capuchin {
namespace {

constexpr std::array<std::uint32_t, 7> waits_millis{1000, 2000, 3000, 6000, 18000, 30000, 30000};
// A game may never show a widget, and each of its seconds is dear.
constexpr std::size_t waits_if_busy = 5;
// A screen that takes touches is more often the app itself than its splash screen.
constexpr std::size_t waits_with_widgets = 4;

std::string absence(const Screen& screen, const Limits& limits) {
  if (screen.owner == ScreenOwner::other_app)
    return "the app only opens another app: " + screen.activity;
  std::string reason = screen.owner == ScreenOwner::home ? "the app closed without showing a screen"
                                                         : "the app's screen stayed blank";
  const char* joint = ", and it uses what cannot run here: ";
  for (const auto& [what, count] : limits.counts()) reason += std::exchange(joint, "; ") + what;
  return reason;
}

// Waits for a screen that has widgets to give way to the first real one. A crash or a hang
// meanwhile is left for exploring to find, since the app has started.
void wait_past_widgets(Device& device, Fingerprint layout, FirstScreen& first) {
  std::uint32_t waited_millis = 0;
  try {
    for (const std::uint32_t millis : std::span(waits_millis).first(waits_with_widgets)) {
      const Observation seen = device.perform(Event::wait(millis));
      waited_millis += millis;
      if (seen.crash || seen.busy || seen.screen.owner != ScreenOwner::app) return;
      const ScreenState state = state_of(seen.screen);
      if (state.place.layout == layout || may_be_splash(seen.screen, state)) continue;
      first.splash_millis += waited_millis;
      first.png = device.capture({}).png;
      return;
    }
  } catch (const DeviceLost&) {
    return;  // the device has counted it under its limits
  }
}

}  // namespace

FirstScreen find_first_screen(Device& device, const Sequence& start, const AppCode& code,
                              Discoveries& discoveries) {
  const bool has_screen = start.entry.kind == EntryKind::activity;
  FirstScreen first{.launched = !has_screen};
  TraceWriter writer(start);
  std::string activity;
  std::uint32_t waited_millis = 0;
  std::optional<std::size_t> page;
  Observation seen = device.install(start);

  for (std::size_t waits = 0;; ++waits) {
    // It may have asked to be started again.
    if (const std::optional<Crash> exit = take_exit(seen.crash))
      discoveries.add_crash(symptom_of(*exit, code, activity), writer.trace(), "launch", 0);
    if (seen.crash) break;
    if (!seen.barred.empty())
      return {.trouble = "the app opens on a screen that is kept out of: " + seen.barred};
    const ScreenState state = state_of(seen.screen);
    page = discoveries.add_screen(seen.screen, state, writer.trace(), page);
    if (seen.screen.owner == ScreenOwner::app) {
      Picture picture = device.capture({});
      if (!picture.blank || first.png.empty()) first.png = std::move(picture.png);
      first.launched = first.launched || !picture.blank;
      first.explorable = true;
      if (!picture.blank && state.has_widgets) {
        first.splash_millis = waited_millis;
        if (may_be_splash(seen.screen, state)) wait_past_widgets(device, state.place.layout, first);
        break;
      }
    }
    if (waits == waits_millis.size() || (waits >= waits_if_busy && seen.busy)) break;

    const bool sent_away = seen.screen.owner == ScreenOwner::other_app;
    const Event event = sent_away ? Event::accept() : Event::wait(waits_millis.at(waits));
    waited_millis += event.settle_millis.value_or(0);
    writer.add(event, state);
    activity = seen.screen.activity;
    seen = device.perform(event);
  }
  discoveries.add_probes(device.probes());

  if (!seen.crash) {
    if (!first.launched) first.trouble = absence(seen.screen, device.limits());
    return first;
  }
  // What it showed before was no more than a splash screen.
  FirstScreen crashed{.crashed = true, .png = std::move(first.png)};
  if (seen.crash->limit.empty()) {
    discoveries.add_crash(symptom_of(*seen.crash, code, activity), writer.trace(), "launch", 0);
  } else {
    crashed.trouble = "the app cannot start here: " + seen.crash->limit;
  }
  return crashed;
}

}  // namespace capuchin
