#include "campaign/first_screen.h"

#include <array>
#include <span>
#include <utility>

#include "execute/executor.h"
#include "screen/splash.h"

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
void wait_past_widgets(Executor& executor, Device& device, FirstScreen& first) {
  const Fingerprint layout = executor.state().hashes.layout;
  std::uint32_t waited_millis = 0;
  for (const std::uint32_t millis : std::span(waits_millis).first(waits_with_widgets)) {
    waited_millis += millis;
    if (executor.step(Event::wait(millis)) != StepResult::taken || executor.observation().busy ||
        executor.screen().owner != ScreenOwner::app)
      return;
    if (executor.state().hashes.layout == layout ||
        may_be_splash(executor.screen(), executor.state()))
      continue;
    first.splash_millis += waited_millis;
    try {
      first.png = device.capture({}).png;
    } catch (const DeviceLost&) {
      return;  // the device has counted it under its limits
    }
    return;
  }
}

}  // namespace

FirstScreen find_first_screen(Device& device, const Sequence& start, const AppCode& code,
                              Discoveries& discoveries) {
  const bool has_screen = start.entry.kind == EntryKind::activity;
  FirstScreen first{.launched = !has_screen};
  Executor::Observer nobody;
  Executor executor(device, code, nobody);
  const Screen& screen = executor.screen();
  std::uint32_t waited_millis = 0;
  std::optional<std::size_t> page;

  executor.install(start);
  for (std::size_t waits = 0;; ++waits) {
    if (executor.result() == StepResult::lost) throw DeviceLost(executor.limit());
    if (const std::string& barred = executor.observation().barred; !barred.empty())
      return {.trouble = "the app opens on a screen that is kept out of: " + barred};
    for (const Signature& signature : executor.signatures())
      discoveries.add_violation(signature, executor.trace(), "launch", 0);
    if (!executor.running()) {
      discoveries.add_probes(device.probes());
      // What it showed before was no more than a splash screen.
      return {.crashed = true,
              .png = std::move(first.png),
              .trouble =
                  executor.limit().empty() ? "" : "the app cannot start here: " + executor.limit()};
    }
    page = discoveries.add_screen(screen, executor.state(), executor.trace(), page);
    if (screen.owner == ScreenOwner::app) {
      Picture picture = device.capture({});
      if (!picture.blank || first.png.empty()) first.png = std::move(picture.png);
      first.launched = first.launched || !picture.blank;
      first.explorable = true;
      if (!picture.blank && executor.state().has_widgets) {
        first.splash_millis = waited_millis;
        if (may_be_splash(screen, executor.state())) wait_past_widgets(executor, device, first);
        break;
      }
    }
    if (waits == waits_millis.size() || (waits >= waits_if_busy && executor.observation().busy))
      break;
    const Event event = screen.owner == ScreenOwner::other_app
                            ? Event::accept()
                            : Event::wait(waits_millis.at(waits));
    waited_millis += event.settle_millis.value_or(0);
    executor.step(event);
  }
  discoveries.add_probes(device.probes());
  if (!first.launched) first.trouble = absence(screen, device.limits());
  return first;
}

}  // namespace capuchin
