#include <gmock/gmock.h>

#include "execute/replay.h"
#include "fakes/fake_device.h"
#include "oracles/rare_input.h"
#include "oracles/severity.h"
#include "triage/known_shortcuts.h"
#include "triage/triage_case.h"

namespace capuchin {
namespace {

using fakes::AppState;
using fakes::tap;
using testing::ElementsAre;
using Widgets = std::vector<fakes::Widget>;

// "Fire" crashes once the switch on the settings page is on, and if `also` holds.
fakes::App armed_app(const std::function<bool(const AppState&)>& also) {
  return [also](AppState& state) -> Widgets {
    if (state.page() == "Settings") {
      return {{"Arm", [&state] { state.values["armed"] = "yes"; }}, {"Idle", [] {}}};
    }
    if (state.page() == "About") return {{"Idle", [] {}}};
    return {{"Settings", [&state] { state.open("Settings"); }},
            {"About", [&state] { state.open("About"); }},
            {"Fire", [&state, also] {
               if (state.values.contains("armed") && also(state)) state.crash_in("fire");
             }}};
  };
}

std::vector<Event> long_way() {
  const Event back = Event::press(keycode::back);
  std::vector<Event> events;
  for (int round = 0; round < 40; ++round) {
    events.insert(events.end(), {tap("About"), tap("Idle"), back, tap("Settings"), tap("Idle")});
    if (round == 17) events.push_back(tap("Arm"));
    events.push_back(back);
  }
  events.push_back(tap("Fire"));
  return events;
}

std::vector<std::string> labels(const Finding& finding) {
  std::vector<std::string> found;
  found.reserve(finding.sequence.events.size());
  for (const Event& event : finding.sequence.events) {
    found.push_back(event.target ? event.target->label : "key");
  }
  return found;
}

class TriageTest : public testing::Test {
 protected:
  // The crash is met at the finder's second install.
  Finding triage(const fakes::App& app, std::uint64_t budget = 2500) {
    fakes::FakeDevice finder(app);
    finder.install({});
    const Replay found = replay(found_by, finder, code, stop_at_a_miss);
    const std::size_t before = finder.history().size();
    const auto make_device = [&] {
      ++fresh_devices;
      return std::make_unique<fakes::FakeDevice>(app);
    };
    TriageCase triage(code, routes, {make_device},
                      {.signature = found.signature.value(), .traces = {found.taken}});
    triage.minimize(finder, budget);
    Finding finding = triage.conclude();
    spent = finder.history().size() - before;
    return finding;
  }

  void make_taps_approximate() {
    for (Event& event : found_by.events) event.approximate = event.kind == EventKind::tap;
  }

  AppCode code = fakes::app_code();
  Sequence found_by{.events = long_way()};
  Routes routes;
  int fresh_devices = 0;
  std::size_t spent = 0;
};

TEST_F(TriageTest, KeepsTheOneDetourThatMatters) {
  const Finding finding = triage(armed_app([](const AppState&) { return true; }));
  EXPECT_EQ(finding.verdict, Verdict::confirmed);
  EXPECT_THAT(labels(finding), ElementsAre("Settings", "Arm", "key", "Fire"));
  EXPECT_EQ(fresh_devices, 1);
  EXPECT_TRUE(finding.minimized);
}

// The Menu key opens the page "Menu", and so does the button if there is one.
fakes::App menu_app(const std::string& button) {
  return [button](AppState& state) -> Widgets {
    if (state.page() == "Menu") return {{"Export", [&state] { state.crash_in("export"); }}};
    return {{"Idle", [] {}}, {button, [&state, button] {
                                if (button != "Help") state.open("Menu");
                              }}};
  };
}

TEST_F(TriageTest, AButtonTakesThePlaceOfTheMenuKey) {
  found_by.events = {Event::press(keycode::search), Event::press(keycode::menu), tap("Export")};
  for (const std::uint64_t budget : {0, 2500}) {
    const Finding finding = triage(menu_app("More options"), budget);
    EXPECT_THAT(labels(finding), ElementsAre("More options", "Export"));
    EXPECT_EQ(severity_of(finding), Severity::error);
  }
}

TEST_F(TriageTest, ACrashThatNeedsTheMenuKeyIsNoError) {
  found_by.events = {Event::press(keycode::menu), tap("Export")};
  const Finding finding = triage(menu_app("Help"));
  EXPECT_EQ(finding.verdict, Verdict::confirmed);
  EXPECT_EQ(severity_of(finding), Severity::warning);
  EXPECT_EQ(rare_input_in(finding.sequence), "a key that today's phones lack");
}

TEST_F(TriageTest, ARaceIsConfirmedOnlyAtAPersonsPace) {
  const auto working_for = [](std::uint32_t millis) {
    return [millis](AppState& state) -> Widgets {
      return {{"Load",
               [&state, millis] {
                 if (state.settle_millis.value_or(millis) < millis) state.values["pending"] = "yes";
               }},
              {"Close", [&state] {
                 if (state.values.contains("pending")) state.crash_in("close");
               }}};
    };
  };
  found_by.events = {tap("Load"), tap("Close")};
  found_by.events.front().settle_millis = 10;
  const Finding slow = triage(working_for(800));
  EXPECT_EQ(severity_of(slow), Severity::error);
  EXPECT_EQ(slow.sequence.events.front().settle_millis, human_gap_millis);

  const Finding quick = triage(working_for(50));
  EXPECT_EQ(quick.verdict, Verdict::likely);
  EXPECT_EQ(rare_input_in(quick.sequence), "steps that are faster than a person's");
}

TEST_F(TriageTest, FindsSeveralDetoursThatMatterInALongWay) {
  const auto app = [](AppState& state) {
    Widgets widgets =
        armed_app([](const AppState& now) { return now.values.at("armed").size() == 4; })(state);
    if (state.page() == "Settings")
      widgets[0] = {"Arm", [&state] { state.values["armed"] += "!"; }};
    return widgets;
  };
  const Event back = Event::press(keycode::back);
  found_by.events.clear();
  for (int round = 0; round < 64; ++round) {
    found_by.events.insert(found_by.events.end(), {tap("About"), tap("Idle"), back, tap("Settings"),
                                                   tap(round % 16 == 5 ? "Arm" : "Idle"), back});
  }
  found_by.events.push_back(tap("Fire"));
  const Finding finding = triage(app, 8000);
  EXPECT_THAT(labels(finding), ElementsAre("Settings", "Arm", "Arm", "Arm", "Arm", "key", "Fire"));
  EXPECT_TRUE(finding.minimized);
}

TEST_F(TriageTest, ADisturbedWayIsCutWithoutBeingTakenWholeAgain) {
  std::vector<Event> steps = long_way();
  steps.insert(steps.end() - 1, {tap("Settings"), tap("Arm"), Event::press(keycode::back)});
  found_by.events.clear();
  for (const Event& step : steps) {
    found_by.events.insert(found_by.events.end(), {Event::configure({.landscape = true}),
                                                   Event::configure({.landscape = false}), step});
  }
  const Finding finding = triage(armed_app([](const AppState&) { return true; }),
                                 found_by.events.size() + steps.size());
  EXPECT_THAT(labels(finding), ElementsAre("Settings", "Arm", "key", "Fire"));
}

TEST_F(TriageTest, ShortensOnlyWithinItsBudget) {
  const Finding finding = triage(armed_app([](const AppState&) { return true; }), 0);
  EXPECT_EQ(finding.verdict, Verdict::confirmed);
  EXPECT_EQ(finding.sequence.events.size(), long_way().size());
  EXPECT_FALSE(finding.minimized);
  EXPECT_LE(spent, long_way().size() + 1);  // one replay
}

TEST_F(TriageTest, ACrashThatNeedsAUsedDeviceIsOnlyLikely) {
  const auto app = armed_app([](const AppState& state) { return state.installs > 1; });
  EXPECT_EQ(triage(app).verdict, Verdict::likely);
}

TEST_F(TriageTest, ACrashThatNeverComesBackIsUnlikely) {
  const auto app = armed_app([](const AppState& state) { return state.installs == 2; });
  const Finding finding = triage(app);
  EXPECT_EQ(finding.verdict, Verdict::unlikely);
  EXPECT_TRUE(finding.triaged);
}

TEST_F(TriageTest, FallsBackOnTheLongWayIfTheShortNeedsAUsedDevice) {
  const auto leaky = [](AppState& state) {
    if (state.installs > 2) state.values["armed"] = "left over";
    return armed_app([](const AppState&) { return true; })(state);
  };
  const Finding finding = triage(leaky);
  EXPECT_EQ(finding.verdict, Verdict::confirmed);
  EXPECT_THAT(labels(finding), testing::Contains("Arm"));
}

TEST_F(TriageTest, ApproximateStepsAreConfirmedInTheirFaithfulForm) {
  make_taps_approximate();
  const Finding finding = triage(armed_app([](const AppState&) { return true; }));
  EXPECT_EQ(finding.verdict, Verdict::confirmed);
  EXPECT_TRUE(finding.sequence.is_faithful());
}

TEST_F(TriageTest, PrunesACrashAndNamesTheStepThatNoUserCanTake) {
  make_taps_approximate();
  const Finding finding =
      triage(armed_app([](const AppState& state) { return state.called_directly; }));
  EXPECT_EQ(finding.verdict, Verdict::pruned);
  EXPECT_EQ(finding.culprit, 3);
}

TEST_F(TriageTest, DoesNotPruneWhatNoSingleStepExplains) {
  make_taps_approximate();
  const auto either = [](AppState& state) {
    if (state.called_directly) state.values["called"] = "yes";
    return armed_app([](const AppState& now) {
      return now.called_directly || now.values.contains("called");
    })(state);
  };
  EXPECT_EQ(triage(either).verdict, Verdict::unlikely);
}

TEST_F(TriageTest, KeepsOnlyWhatTheCrashNeedsOfThePhone) {
  found_by.device = {.width = 1200, .locale = "de-DE", .dark = true};
  const Finding finding = triage(armed_app([](const AppState& state) { return state.phone.dark; }));
  EXPECT_EQ(finding.sequence.device, DeviceSettings{.dark = true});
}

TEST_F(TriageTest, SlicesInOneAttemptWhenOnlyTheWayThereMatters) {
  found_by.events.back() = tap("About");
  found_by.events.push_back(tap("Boom"));
  const auto app = [](AppState& state) {
    Widgets widgets = armed_app([](const AppState&) { return false; })(state);
    if (state.page() == "About") widgets.push_back({"Boom", [&state] { state.crash_in("boom"); }});
    return widgets;
  };
  // Enough for the replay as found, and one more.
  EXPECT_THAT(labels(triage(app, found_by.events.size() + 11)), ElementsAre("About", "Boom"));
}

TEST_F(TriageTest, TakesTheRouteOfAnotherEpisodeAndTriesNothingThatCannotWork) {
  const auto app = [](AppState& state) -> Widgets {
    const auto opener = [&state](const std::string& page) {
      return fakes::Widget{page, [&state, page] { state.open(page); }};
    };
    if (state.page() == "Main") return {opener("First"), opener("Last")};
    if (state.page() == "First") return {opener("Second")};
    if (state.page() == "Second") return {opener("Last")};
    return {{"Boom", [&state] { state.crash_in("boom"); }}};
  };
  fakes::FakeDevice other(app);
  const Replay direct = replay({.events = {tap("Last")}}, other, code, stop_at_a_miss);
  routes.add(direct.taken, state_of(direct.end).hashes);
  found_by.events = {tap("First"), tap("Second"), tap("Last"), tap("Boom")};

  const Finding finding = triage(app);
  EXPECT_THAT(labels(finding), ElementsAre("Last", "Boom"));
  EXPECT_TRUE(finding.minimized);
  EXPECT_EQ(spent, 3);  // one install, and the two steps
}

TEST(WriteLog, KeepsTheStepThatRanAWriterOfWhatTheCrashReads) {
  // The probe is hit when the app is armed.
  struct Probed : fakes::FakeDevice {
    Probed() : FakeDevice(armed_app([](const AppState&) { return true; })) {}
    Observation perform(const Event& event) override {
      if (event.target && event.target->label == "Arm") marks[1] = 1;
      return FakeDevice::perform(event);
    }
    ByteView probes() override { return marks; }
    std::vector<std::uint32_t> writers_for_the_crash() override { return {1}; }
    Bytes marks = Bytes(2);
  } device;
  WriteLog writes(device);
  const Replay found = replay({.events = long_way()}, device, fakes::app_code(), stop_at_a_miss,
                              [&](const Screen& screen) { writes.note(screen); });
  const std::vector<Event> events = writes.shortcuts(found.taken).at(0);
  EXPECT_THAT(labels({.sequence = {.events = events}}),
              ElementsAre("Settings", "Arm", "key", "Fire"));
}

TEST_F(TriageTest, KeepsATextOddOnlyIfThatMatters) {
  const auto typed_for = [this](std::size_t least_length) {
    const Event typing{
        .kind = EventKind::type, .target = Selector{.label = "Name"}, .text = "Zoë 世界"};
    found_by.events = {typing, tap("Save")};
    const auto app = [least_length](AppState& state) {
      return Widgets{{"Name"}, {"Save", [&state, least_length] {
                                  if (state.values["Name"].size() >= least_length)
                                    state.crash_in("save");
                                }}};
    };
    return triage(app).sequence.events.at(0).text;
  };
  EXPECT_EQ(typed_for(1), "a");
  EXPECT_EQ(typed_for(5), "Zoë 世界");
}

TEST(Replay, StopsAtOrSkipsAMissingTarget) {
  fakes::FakeDevice device(fakes::notes_app);
  const Sequence steps{.events = {tap("About"), tap("Gone"), tap("Line 1")}};
  EXPECT_EQ(replay(steps, device, {}, stop_at_a_miss).taken.sequence.events.size(), 1);
  EXPECT_EQ(replay(steps, device, {}, skip_misses).taken.sequence.events.size(), 2);
}

}  // namespace
}  // namespace capuchin
