#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/events/event.h"
#include "screen/screen_pattern.h"

// What a user has said about an app. A rule's `name` is its place and its gist, as reports give it.
namespace capuchin {

// The user's choice of value for the widgets with some id, hint or label.
struct InputRule {
  Pattern field;
  std::string value;  // as it stands, or "{1..12}" for any of those numbers
  std::string name;
};

// A step that a person wrote. It becomes events once the screen is known.
struct ScriptStep {
  enum class Kind : std::uint8_t { act, scroll_to, expect, expect_absent, block };

  Kind kind = Kind::act;
  std::string origin;  // file:line
  Event event;         // without a target
  std::optional<ViewPattern> view;
  bool in_percent = false;  // the event's points, of the view or else of the screen
  bool optional = false;
  std::uint32_t timeout_millis = 10'000;  // for the view to come, or to go
  // Of a block:
  std::optional<ScreenPattern> only_on;
  std::vector<ScriptStep> steps;
};

// Steps to take whenever a screen appears; without one, as the app starts.
struct Reaction {
  std::string name;
  std::optional<ScreenPattern> screen;
  std::vector<ScriptStep> steps;
  int times = 1;           // for each fresh install
  bool essential = false;  // the run ends if a step fails
};

struct KeptView {
  std::string name;
  ViewPattern view;
  ScreenPattern screen;
};

struct ScreenRule {
  std::string name;
  ScreenPattern screen;
};

// What a user may ban besides views and screens.
enum class KeptAction : std::uint8_t { back, leave, rotate, settings, intents };

struct Assertion {
  std::string name;
  ScreenPattern screen;
  ViewPattern view;
  bool visible = true;
};

// A view has this long to appear before its absence breaks an assertion.
constexpr std::uint32_t assertion_timeout_millis = 5000;

struct Rules {
  std::vector<InputRule> inputs;
  std::vector<Reaction> reactions;
  std::vector<KeptView> kept_views;
  std::vector<ScreenRule> kept_screens;
  std::vector<KeptAction> kept_actions;
  std::vector<Assertion> assertions;
  std::vector<ScreenRule> required_screens;
  std::vector<KeptView> ignored_views;
  // If there is such a set, these are the only texts that may name a host when they are typed.
  std::optional<std::set<std::string>> typable_addresses;

  bool empty() const {
    return inputs.empty() && reactions.empty() && kept_views.empty() && kept_screens.empty() &&
           kept_actions.empty() && assertions.empty() && required_screens.empty() &&
           ignored_views.empty() && !typable_addresses;
  }
};

}  // namespace capuchin
