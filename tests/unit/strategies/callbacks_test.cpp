#include <gmock/gmock.h>

#include "fakes/fake_device.h"
#include "search/discoveries.h"
#include "search/input/counterparts.h"
#include "strategies/callbacks/callback_selector.h"
#include "strategies/callbacks/schedule.h"

namespace capuchin {
namespace {

using testing::ElementsAre;

const CallbackMap reader_and_writer{{{"Main", "onPause"}, {"Main", "write"}, {"Main", "read"}},
                                    {{"file", {1}, {2}}}};

std::vector<std::string> cycle_of(CallbackSelector& selector, Random& random) {
  CallbackSelector::Cycle cycle;
  std::vector<std::string> order;
  while (const auto choice = selector.next(std::vector<std::size_t>{0, 1, 2}, cycle, random))
    order.push_back(reader_and_writer.callbacks[choice->callback].method +
                    (choice->violates ? "!" : ""));
  return order;
}

TEST(CallbackSelector, ViolatesADependencyThenRespectsItAndEndsWithTheLifeCycle) {
  std::vector<CallbackSelector::Stats> stats;
  CallbackSelector selector(reader_and_writer, true, stats);
  Random random(1);
  EXPECT_THAT(cycle_of(selector, random), ElementsAre("read!", "write", "onPause"));
  cycle_of(selector, random);
  for (int count = 0; count < 10; ++count)
    EXPECT_THAT(cycle_of(selector, random), ElementsAre("write", "read", "onPause"));
}

TEST(CallbackSelector, PutsOffWhatCrashesAndDropsWhatHangs) {
  std::vector<CallbackSelector::Stats> stats;
  CallbackSelector selector(reader_and_writer, false, stats);
  selector.note(0, {.scheduled = 1, .executed = 1, .hung = true});
  selector.note(1, {.scheduled = 4, .executed = 1, .crashed = true});
  Random random(1);
  std::size_t calls = 0;
  for (int count = 0; count < 100; ++count) {
    const std::vector<std::string> order = cycle_of(selector, random);
    EXPECT_EQ(order.front(), "read");
    EXPECT_THAT(order, testing::Not(testing::Contains("onPause")));
    calls += order.size();
  }
  EXPECT_THAT(calls, testing::AllOf(testing::Gt(110), testing::Lt(140)));
}

Screen two_buttons() {
  fakes::FakeDevice device([](fakes::AppState&) {
    return std::vector<fakes::Widget>{{"Send", [] {}}, {"Retry", [] {}}};
  });
  return device.install({}).screen;
}

TEST(Schedule, CallsForEachHolderAndEachPathWithPresetsForTheRest) {
  const Screen screen = two_buttons();
  const NodeRef retry{0, screen.windows[0].nodes.size() - 1};
  const Callback callback{"Main",  "onKey", "(Landroid/view/View;IZ)Z",
                          "OnKey", {},      {{{{"2", "82"}}}}};
  const LiveObjects live_objects{.holds = {{retry, "Main", "OnKey"}, {{0, 0}, "Main", "OnClick"}}};
  Random random(1);
  const std::vector<Event> calls = schedule(callback, live_objects, screen, true, random);
  ASSERT_EQ(calls.size(), 5);
  EXPECT_EQ(calls[0].target.value_or(Selector()).label, "Retry");
  EXPECT_EQ(calls[0].call.values.at("2"), "0");
  EXPECT_EQ(calls[1].call.values.at("2"), "82");
  EXPECT_TRUE(calls[1].call.values.contains("3") && calls[1].call.guessed);
  EXPECT_EQ(schedule(callback, live_objects, screen, false, random).size(), 4);
}

TEST(Counterparts, AreOnlyWhatAndroidWouldDeliver) {
  const auto ways = [](const std::string& method, const Bindings& values) {
    return counterparts_of({.kind = EventKind::call, .call = {"Main", method, "(I)V", values}},
                           two_buttons());
  };
  EXPECT_EQ(ways("onClick", {}).size(), 2);
  EXPECT_THAT(ways("onKeyDown", {{"1", "82"}}), ElementsAre(ElementsAre(Event::press(82))));
  EXPECT_THAT(ways("onKeyDown", {{"1", "3"}}), testing::IsEmpty());
  EXPECT_THAT(ways("onKeyDown", {{"1", "-5"}}), testing::IsEmpty());
  EXPECT_THAT(ways("onReceive", {}), testing::IsEmpty());
  const Event trim{.kind = EventKind::trim_memory, .number = 40};
  EXPECT_THAT(ways("onTrimMemory", {{"1", "40"}}),
              testing::Contains(ElementsAre(Event::press(keycode::home), trim)));
}

TEST(Discoveries, WhatACallHasHitIsStillNewToOtherEvents) {
  Discoveries discoveries;
  EXPECT_TRUE(discoveries.add_probes(Bytes{1, 0, 0}));
  EXPECT_THAT(discoveries.probes().first_without_calls, testing::IsEmpty());
  EXPECT_FALSE(discoveries.add_probes(Bytes{1, 0, 0}, true));
  EXPECT_TRUE(discoveries.add_probes(Bytes{1, 1, 1}, true));
  EXPECT_TRUE(discoveries.add_probes(Bytes{1, 1, 0}));
  EXPECT_THAT(discoveries.probes().first, ElementsAre(1, 2, 2));
  EXPECT_THAT(discoveries.probes().first_without_calls, ElementsAre(1, 3, 0));
}

}  // namespace
}  // namespace capuchin
