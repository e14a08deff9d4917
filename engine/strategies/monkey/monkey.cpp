#include "strategies/monkey/monkey.h"

#include <algorithm>
#include <array>

#include "screen/selector.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

// Monkey itself never reinstalls, but a crash must be near enough to an install to be minimized.
constexpr std::size_t episode_length = 500;

enum class Sort : std::uint8_t {
  touch,
  motion,
  pinch,
  trackball,
  navigation,
  major_navigation,
  system_key,
  app_switch,
  any_key,
};

// Monkey's default percentages. The last one per cent opens a sliding keyboard, which is left out.
constexpr std::array<double, 9> mix{15, 10, 2, 15, 25, 15, 2, 2, 13};

Point anywhere(const Screen& screen, Random& random) {
  return {random.between(0, std::max(screen.width - 1, 0)),
          random.between(0, std::max(screen.height - 1, 0))};
}

Point near(Point point, int distance, const Screen& screen, Random& random) {
  const auto shifted = [&](int value, int size) {
    return std::clamp(value + random.between(-distance, distance), 0, std::max(size - 1, 0));
  };
  return {shifted(point.x, screen.width), shifted(point.y, screen.height)};
}

Event motion(const Screen& screen, Random& random) {
  const Point start = anywhere(screen, random);
  return {.kind = EventKind::swipe, .points = {start, near(start, 250, screen, random)}};
}

Event pinch(const Screen& screen, Random& random) {
  const Point first = anywhere(screen, random);
  const Point second = anywhere(screen, random);
  return {.kind = EventKind::pinch,
          .points = {first, near(first, 250, screen, random), second,
                     near(second, 250, screen, random)}};
}

Event trackball(Random& random) {
  Event event{.kind = EventKind::trackball, .click = random.chance(0.1)};
  for (int move = 0; move < 10; ++move) {
    event.points.push_back({random.between(-5, 4), random.between(-5, 4)});
  }
  return event;
}

int any_key(Random& random) {
  constexpr std::array turn_the_screen_off{keycode::power, keycode::end_call, keycode::sleep,
                                           keycode::soft_sleep};
  while (true) {
    const int key = random.between(1, keycode::last);
    if (std::ranges::count(turn_the_screen_off, key) == 0) return key;
  }
}

}  // namespace

Event monkey_event(const Screen& screen, Random& random) {
  using namespace keycode;
  switch (static_cast<Sort>(random.weighted(mix))) {
    case Sort::touch:
      return {.kind = EventKind::tap, .points = {anywhere(screen, random)}};
    case Sort::motion:
      return motion(screen, random);
    case Sort::pinch:
      return pinch(screen, random);
    case Sort::trackball:
      return trackball(random);
    case Sort::navigation:
      return Event::press(random.between(dpad_up, dpad_right));
    case Sort::major_navigation:
      return Event::press(random.chance(0.5) ? menu : dpad_center);
    case Sort::system_key:
      return Event::press(random.pick(
          std::array{home, back, call, end_call, volume_up, volume_down, volume_mute, mute}));
    case Sort::app_switch:
      return Event::launch();
    case Sort::any_key:
      break;
  }
  return Event::press(any_key(random));
}

void Monkey::explore(Episode& episode, Random& random) {
  while (episode.running() && episode.length() < episode_length) {
    // Like `monkey -p`, it stays in the app.
    const Screen& screen = episode.screen();
    if (screen.owner == ScreenOwner::home) {
      episode.perform(Event::launch());
    } else if (screen.owner == ScreenOwner::other_app) {
      episode.perform(Event::press(keycode::back));
    } else {
      episode.perform(with_target(monkey_event(screen, random), screen));
    }
  }
}

StrategyPlugin monkey_plugin() { return {.name = "monkey", .make = make_strategy<Monkey>}; }

}  // namespace capuchin
