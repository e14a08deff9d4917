#include "execute/reproduce.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <iterator>

#include "fakes/fake_device.h"
#include "model/events/interruption.h"

namespace capuchin {
namespace {

using fakes::AppState;
using fakes::tap;
using testing::HasSubstr;
using Widgets = std::vector<fakes::Widget>;

Event inserted(Event event) {
  event.inserted = true;
  return event;
}

std::string message_after(const fakes::App& app, const std::vector<Event>& events) {
  fakes::FakeDevice device(app);
  const Replay result = reproduce({.events = events}, device, fakes::app_code(), stop_at_a_miss);
  EXPECT_EQ(result.steps_done, events.size());
  return result.signature ? result.signature->message : "";
}

// "Play" sets the caption to what `play` gives, after so many taps on "Other".
fakes::App player(const std::function<std::string(AppState&, std::size_t)>& play) {
  return [play](AppState& state) -> Widgets {
    state.values.try_emplace("caption", "Paused");
    return {
        {"Play",
         [&state, play] { state.values["caption"] = play(state, state.values["others"].size()); }},
        {"Other", [&state] { state.values["others"] += "|"; }}};
  };
}

std::vector<Event> mutant() { return {inserted(tap("Other")), tap("Play")}; }

TEST(Reproduce, ShowsAnEffectThatTheInsertionPrevents) {
  const auto play = [](AppState&, std::size_t others) { return others > 0 ? "Paused" : "Playing"; };
  EXPECT_THAT(message_after(player(play), mutant()), HasSubstr(R"("Paused" becomes "Playing")"));
}

TEST(Reproduce, AcceptsAValueThatMerelyComesOutOtherwise) {
  const auto play = [](AppState&, std::size_t others) { return std::to_string(others); };
  EXPECT_EQ(message_after(player(play), mutant()), "");
}

// "Help" opens a page, and "Add" then gives what `add` makes of whether it has.
std::string message_after_help(const std::function<Widgets(bool)>& add, const Event& way_back) {
  const auto app = [add](AppState& state) -> Widgets {
    if (state.page() == "Help") return {{"Agree", [&state] { state.pages.pop_back(); }}};
    Widgets all{{"Help", [&state] { state.open(state.values["seen"] = "Help"); }},
                {"Add", [&state] { state.values["added"]; }}};
    if (state.values.contains("added"))
      std::ranges::copy(add(state.values.contains("seen")), std::back_inserter(all));
    return all;
  };
  return message_after(app, {inserted(tap("Help")), inserted(way_back), tap("Add")});
}

TEST(Reproduce, ShowsAnotherValueOnlyAfterAMereLook) {
  const auto add = [](bool seen) { return Widgets{{seen ? "Tea" : "Milk", [] {}}}; };
  EXPECT_THAT(message_after_help(add, Event::press(keycode::back)),
              HasSubstr(R"("Milk" appears, and with them it reads "Tea")"));
  EXPECT_EQ(message_after_help(add, tap("Agree")), "");
}

TEST(Reproduce, ShowsAViewThatAppearsTwice) {
  const auto add = [](bool seen) { return Widgets(seen ? 2 : 1, {"Milk", [] {}}); };
  EXPECT_THAT(message_after_help(add, Event::press(keycode::back)), HasSubstr("more than once"));
}

TEST(Reproduce, LeavesOutAViewThatDependsOnTheTime) {
  const auto play = [](AppState& state, std::size_t others) {
    return others > 0 ? "Paused" : std::to_string(state.waited_millis);
  };
  EXPECT_EQ(message_after(player(play), mutant()), "");
}

TEST(Reproduce, AcceptsAStepThatUndoesTheInsertion) {
  const auto app = [](AppState& state) -> Widgets {
    std::string& digits = state.values.try_emplace("caption", "05").first->second;
    return {{"Idle", [] {}}, {"1", [&digits] { digits += "1"; }}, {"Delete", [&digits] {
                                                                     digits.pop_back();
                                                                   }}};
  };
  EXPECT_EQ(message_after(app, {tap("Idle"), inserted(tap("1")), tap("Delete")}), "");
}

TEST(Reproduce, TakesNoStepOnTheActiveViewForIndependent) {
  const auto play = [](AppState&, std::size_t others) { return others > 1 ? "Paused" : "Playing"; };
  EXPECT_EQ(message_after(player(play), {tap("Other"), inserted(tap("Other")), tap("Play")}), "");
}

TEST(Reproduce, ShowsALossOnlyIfWaitingAloneDoesNotCauseIt) {
  const Event typing{.kind = EventKind::type, .points = {{1, 1}}, .text = "Ann"};
  const std::vector events{typing, inserted(Event::kill()), inserted(Event::launch()),
                           inserted(Event::wait(recovery_millis))};
  for (const bool fades : {false, true}) {
    // The screen after the kill is the third of the first install.
    const auto app = [fades, screens = 0](AppState& state) mutable {
      if (++screens == 3 || (fades && state.waited_millis > 0)) state.values["Name"] = "";
      return Widgets{{"Name"}};
    };
    EXPECT_EQ(message_after(app, events),
              fades ? "" : R"("Name" in Main should still be "Ann", but is empty)");
  }
}

}  // namespace
}  // namespace capuchin
